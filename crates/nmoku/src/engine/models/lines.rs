//! The model for any rules under which two players alternate, which knows a position only by its live lines, gravity and parity.

use super::model::{Model, MoveFeatures, Pruning, Situation};
use crate::Move;
use crate::board::region::{LineCounts, NOWHERE, Prospects, Square, Standing};

/// A square's worth to one player: its counts of lines, capped, or a threat.
const WORTHS: usize = 3 * 4 * 6 + 1;
/// No gravity; or how soon a square is playable, the parity of its column above, and whose it falls to last.
const SETTINGS: usize = 1 + 3 * 2 * 2;
const STACK_ROWS: usize = 2 * 2 * SETTINGS * WORTHS;
const GAME_ROWS: usize = STACK_ROWS + 2 * SETTINGS * 81;

#[inline(always)]
fn worth(prospects: Prospects) -> usize {
    const DISTANT: [usize; 10] = [0, 1, 2, 3, 3, 4, 4, 4, 4, 5];
    let lines = (prospects.lacking(2).min(2) * 4 + prospects.lacking(3).min(3)) * 6
        + DISTANT[prospects.distant().min(9)];
    if prospects.lacking(1) > 0 { WORTHS - 1 } else { lines }
}

impl LineCounts<'_> {
    /// How gravity and parity bear on a square, for the player to move.
    #[inline(always)]
    fn setting(&self, square: Square) -> usize {
        let (rules, site) = (&self.region.rules, &self.region.sites[usize::from(square)]);
        if !rules.has_gravity() {
            return 0;
        }
        let wait = if self.is_open(square) { 0 } else { 2 - usize::from(self.is_open(site.below)) };
        // If both shun this column until the rest of the board is full, parity alone says who gets the square.
        let heir = (rules.cell_count() - site.headroom + self.mover()) % 2;
        1 + wait * 4 + site.headroom % 2 * 2 + heir
    }

    /// For both players together: nothing much, a line that lacks two stones, or a threat.
    #[inline(always)]
    fn coarse_worths(&self, square: Square) -> usize {
        let coarse =
            |prospects: Prospects| if prospects.lacking(1) > 0 { 2 } else { prospects.lacking(2).min(1) };
        coarse(self.prospects(square, self.mover())) * 3 + coarse(self.prospects(square, 1 - self.mover()))
    }

    /// Under a threat that closing a line's second end may stop as well as filling its gap.
    #[inline(never)]
    fn against_closable_lines(&self) -> Situation {
        let (own, opponent) = (1 << self.mover(), 1 - self.mover());
        let flanks =
            |line: u32| self.region.flanks.cells_of[line as usize].iter().map(|&flank| flank as Square);
        let stops = |square: Square, (line, gap): (u32, Square)| {
            square == gap
                || flanks(line).any(|flank| flank == square)
                    && self.survivors(line, square, own) >> opponent & 1 == 0
        };
        let due = self.due_lines(opponent);
        let tried = due.clone().take(1).flat_map(|(line, gap)| [gap].into_iter().chain(flanks(line)));
        let answers = tried.filter(|&square| {
            self.is_open(square) && self.is_safe(square) && due.clone().all(|threat| stops(square, threat))
        });
        Situation::of_answers(answers.take(2), 2)
    }

    /// Whether a move neither loses at once nor lets the opponent win on top of it.
    #[inline(always)]
    fn is_safe(&self, square: Square) -> bool {
        match self.is_misere() {
            true => !self.wins_at(square, self.mover()),
            false => !self.wins_at(self.above(square), 1 - self.mover()),
        }
    }
}

impl Model for LineCounts<'_> {
    const VALUE_ROWS: usize = GAME_ROWS + 64;
    const POLICY_WEIGHTS: usize = 6 * 2 * SETTINGS * WORTHS;

    fn pruning(&self) -> Pruning {
        Pruning { margin: 140, width: 6, widening: 6, by_rank: 8, by_prior: 4, threats: 16 }
    }

    fn square_count(&self) -> usize {
        self.region.cells.len()
    }

    fn empty_count(&self) -> usize {
        self.region.rules.cell_count() - self.stone_count()
    }

    fn action(&self, square: Square) -> Move {
        self.move_at(square)
    }

    fn landing(&self, action: Move) -> Option<Square> {
        self.open().iter().copied().find(|&square| self.move_at(square) == action)
    }

    #[inline(always)]
    fn mover(&self) -> usize {
        self.player()
    }

    fn key(&self) -> u64 {
        self.key
    }

    fn play(&mut self, square: Square) {
        self.place(square);
    }

    fn undo(&mut self) {
        self.take_back();
    }

    fn situation(&self) -> Situation {
        if self.open().is_empty() {
            return Situation::Drawn;
        }
        if !self.is_misere() {
            if self.winning_squares(self.mover()).next().is_some() {
                return Situation::Won(1);
            }
            let mut dangers = self.winning_squares(1 - self.mover());
            if let Some(block) = dangers.next() {
                if self.region.rules.is_caro() {
                    return self.against_closable_lines();
                }
                let is_enough = self.is_safe(block) && dangers.all(|square| square == block);
                return if is_enough { Situation::Forced(block) } else { Situation::Lost(2) };
            }
        }
        match self.open().iter().any(|&square| self.is_safe(square)) {
            true => Situation::Quiet,
            false => Situation::Lost(2 - i32::from(self.is_misere())),
        }
    }

    fn completes(&self, square: Square, player: usize) -> bool {
        self.wins_at(square, player)
    }

    #[inline(always)]
    fn is_misere(&self) -> bool {
        self.region.rules.is_misere()
    }

    fn candidates(&self, moves: &mut Vec<Square>) {
        let first = moves.len();
        self.nearby(moves);
        if !moves[first..].iter().any(|&square| self.is_safe(square)) {
            moves.extend(self.open().iter().find(|&&square| self.is_safe(square)));
        }
    }

    fn sensible_moves(&self, moves: &mut Vec<Square>) {
        let first = moves.len();
        self.candidates(moves);
        moves.extract_if(first.., |square| !self.is_safe(*square)).for_each(drop);
    }

    fn forcing_moves(&self, last: Option<Square>, moves: &mut Vec<Square>) {
        if self.is_misere() {
            return;
        }
        let (mover, first, has_gravity) = (self.mover(), moves.len(), self.region.rules.has_gravity());
        let mut add = |square: Square| {
            let prospects = self.prospects(square, mover);
            let is_double = prospects.lacking(2) > 1;
            // Lines not yet started are not counted, and when k is 3 those are the ones that lead on.
            let leads_on = has_gravity || is_double || prospects.lacking(3) > 0 || self.region.rules.k() == 3;
            if leads_on && self.is_open(square) && self.is_safe(square) && !moves[first..].contains(&square) {
                moves.insert(if is_double { first } else { moves.len() }, square);
            }
        };
        let lines = match last {
            Some(last) if !has_gravity => &self.region.lines.lines_of[usize::from(last)],
            _ => &self.pairs,
        };
        let is_pair =
            |&&line: &&u32| self.standings[line as usize] == Standing { able: 1 << mover, missing: 2 };
        for &line in lines.iter().rev().filter(is_pair).take(64) {
            let mut gaps = self.gaps(line);
            let (Some(one), Some(other)) = (gaps.next(), gaps.next()) else { continue };
            for (square, threat) in [(one, other), (other, one)] {
                if self.is_open(threat) || self.above(square) == threat {
                    add(square);
                }
            }
        }
        let below = |threat: Square| self.region.sites[usize::from(threat)].below;
        self.threats(mover).map(below).filter(|&square| square != NOWHERE).for_each(add);
    }

    #[inline(always)]
    fn value_features(&self, mut row: impl FnMut(usize)) -> usize {
        let (rules, mover, misere) = (&self.region.rules, self.mover(), usize::from(self.is_misere()));
        for &landing in self.open() {
            let mut square = landing;
            while square != NOWHERE {
                let (own, theirs) = (self.prospects(square, mover), self.prospects(square, 1 - mover));
                let above = if rules.has_gravity() { self.above(square) } else { NOWHERE };
                if !own.is_none() || !theirs.is_none() {
                    let setting = misere * SETTINGS + self.setting(square);
                    row(2 * setting * WORTHS + worth(own));
                    row((2 * setting + 1) * WORTHS + worth(theirs));
                    if rules.has_gravity() {
                        row(STACK_ROWS
                            + (setting * 9 + self.coarse_worths(square)) * 9
                            + self.coarse_worths(above));
                    }
                }
                square = above;
            }
        }
        let head = usize::from(rules.has_gravity());
        row(GAME_ROWS + ((misere * 2 + head) * 2 + self.empty_count() % 2) * 8 + rules.k().min(7));
        head
    }

    #[inline(always)]
    fn move_features(&self, square: Square) -> MoveFeatures {
        let (mover, above) = (self.mover(), self.above(square));
        let setting = usize::from(self.is_misere()) * SETTINGS + self.setting(square);
        let mut features = [
            worth(self.prospects(square, mover)),
            worth(self.prospects(square, 1 - mover)),
            worth(self.prospects(above, mover)),
            worth(self.prospects(above, 1 - mover)),
            self.traffic(square) * 8 + self.region.rules.k().min(7),
            self.coarse_worths(square),
        ];
        for (group, feature) in features.iter_mut().enumerate() {
            *feature += (group * 2 * SETTINGS + setting) * WORTHS;
        }
        features
    }
}
