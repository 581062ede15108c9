//! The model for any rules under which two players alternate, which knows a position only by its live lines, gravity and parity.

use super::model::{Model, Pruning, Situation};
use crate::Move;
use crate::board::region::{LineCounts, NOWHERE, Prospects, Square, Standing};
use crate::nn::row_tables;
use crate::nn::value::Sites;

/// A square's worth to one player: its counts of lines, capped, or a threat.
pub(super) const WORTHS: usize = 3 * 4 * 6 + 1;
/// No gravity; or how soon a square is playable, the parity of its column above, and whose it falls to last.
const SETTINGS: usize = 1 + 3 * 2 * 2;
/// Up to this many playable squares are all sites, even those on no started line.
pub(super) const FEW_SQUARES: usize = 64;

// A role is a setting in a normal game or in misère.
row_tables! {
    /// A square's role, and its worth to the player to move and to the other.
    OWN = [2 * SETTINGS, WORTHS];
    THEIRS = [2 * SETTINGS, WORTHS];
    /// Its role, how many lines pass through it, and k.
    TRAFFIC = [2 * SETTINGS, 8, 8];
    /// With gravity: its role, and the coarse worths of it and the two squares above.
    STACK = [2 * SETTINGS, 9, 9, 9];
    /// With gravity, at a playable square: its role, a player, and the worth of the square above.
    ABOVE = [2 * SETTINGS, 2, WORTHS];
    /// The head, the parity of the empty cells, k, and the logarithm of their number.
    GAME = [4, 2, 8, 12];
}

#[inline(always)]
pub(super) fn worth(prospects: Prospects) -> usize {
    const DISTANT: [usize; 10] = [0, 1, 2, 3, 3, 4, 4, 4, 4, 5];
    let lines = (prospects.lacking(2).min(2) * 4 + prospects.lacking(3).min(3)) * 6
        + DISTANT[prospects.distant().min(9)];
    if prospects.lacking(1) > 0 { WORTHS - 1 } else { lines }
}

/// Nothing much, a line that lacks two stones, or a threat.
#[inline(always)]
pub(super) fn coarse_worth(prospects: Prospects) -> usize {
    if prospects.lacking(1) > 0 { 2 } else { prospects.lacking(2).min(1) }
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

    #[inline(always)]
    fn coarse_worths(&self, square: Square) -> usize {
        coarse_worth(self.prospects(square, self.mover())) * 3
            + coarse_worth(self.prospects(square, 1 - self.mover()))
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
    const TABLES: &'static [&'static [usize]] = TABLES;

    fn pruning(&self) -> Pruning {
        Pruning {
            margin: 140,
            razor: 420,
            width: 6,
            widening: 6,
            reach: 130,
            patience: 30,
            by_prior: 4,
            threats: 16,
            ..Pruning::UNTUNED
        }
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
            if self.can_win(self.mover()) {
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
        let beneath = self.threats(mover).map(|(_, threat)| self.below(threat));
        beneath.filter(|&square| square != NOWHERE).for_each(add);
    }

    #[inline(always)]
    fn describe(&self, sites: &mut impl Sites) -> usize {
        let (rules, mover, misere) = (&self.region.rules, self.mover(), usize::from(self.is_misere()));
        let (has_gravity, k, are_few) =
            (rules.has_gravity(), rules.k().min(7), self.open().len() <= FEW_SQUARES);
        for &landing in self.open() {
            let mut square = landing;
            while square != NOWHERE {
                let (own, theirs) = (self.prospects(square, mover), self.prospects(square, 1 - mover));
                let above = if has_gravity { self.above(square) } else { NOWHERE };
                if !own.is_none() || !theirs.is_none() || are_few && square == landing {
                    let (role, site) = (misere * SETTINGS + self.setting(square), usize::from(square));
                    let traffic = TRAFFIC.row([role, self.traffic(square), k]);
                    sites.open(
                        site,
                        [OWN.row([role, worth(own)]), THEIRS.row([role, worth(theirs)]), traffic],
                    );
                    if has_gravity {
                        let next = if above == NOWHERE { NOWHERE } else { self.above(above) };
                        let stack = [
                            role,
                            self.coarse_worths(square),
                            self.coarse_worths(above),
                            self.coarse_worths(next),
                        ];
                        sites.add(site, STACK.row(stack));
                    }
                    if has_gravity && square == landing {
                        sites.add(site, ABOVE.row([role, 0, worth(self.prospects(above, mover))]));
                        sites.add(site, ABOVE.row([role, 1, worth(self.prospects(above, 1 - mover))]));
                    }
                }
                square = above;
            }
        }
        let (head, empty) = (misere * 2 + usize::from(has_gravity), self.empty_count());
        sites.open(
            self.square_count(),
            [GAME.row([head, empty % 2, k, (empty + 1).ilog2().min(11) as usize])],
        );
        head * 2 + usize::from(rules.size().len() > 2)
    }
}
