//! A board for any rules and any number of players, which counts the stones in each line of a region.

use super::survey::{NOWHERE, Region, Square, Standing};
use crate::search::stone_key;
use crate::{Move, Player};

/// One player's started lines through one square, in four counters of 16 bits.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Prospects(u64);

impl Prospects {
    fn of_line(missing: u16, k: usize) -> u64 {
        match missing {
            0 => 0,
            1..=3 => 1 << (16 * (missing - 1)),
            _ => ((k - usize::from(missing)).min(15) as u64) << 48,
        }
    }

    /// How many lines lack one stone, or two, or three.
    #[inline(always)]
    pub fn lacking(self, stones: usize) -> usize {
        usize::from((self.0 >> (16 * (stones - 1))) as u16)
    }

    /// The stones in lines that lack more.
    #[inline(always)]
    pub fn distant(self) -> usize {
        (self.0 >> 48) as usize
    }

    #[inline(always)]
    pub fn is_none(self) -> bool {
        self.0 == 0
    }
}

/// What a move needs to be taken back: where it was among the open squares, and the lengths of the lists.
#[derive(Clone, Copy)]
struct Step {
    square: Square,
    place: usize,
    changes: usize,
    threats: usize,
    pairs: usize,
}

#[derive(Clone)]
pub struct LineCounts<'a> {
    pub region: &'a Region,
    pub standings: Vec<Standing>,
    /// For each player, for each square.
    prospects: Vec<Prospects>,
    /// For each square, the bit of the player who has filled it.
    owners: Vec<u16>,
    /// The playable squares, and where each square is among them.
    open: Vec<Square>,
    places: Vec<Square>,
    /// Lines that have come to lack one stone, with its square, and lines that have come to lack two.
    threats: Vec<(u32, Square)>,
    pub pairs: Vec<u32>,
    changes: Vec<(u32, Standing)>,
    steps: Vec<Step>,
    mover: usize,
    pub key: u64,
}

impl<'a> LineCounts<'a> {
    pub fn new(region: &'a Region) -> Self {
        let squares = region.cells.len();
        let mut board = Self {
            region,
            standings: region.standings.clone(),
            prospects: vec![Prospects(0); squares * region.rules.player_count()],
            owners: vec![0; squares],
            open: region.open.clone(),
            places: vec![NOWHERE; squares],
            threats: Vec::new(),
            pairs: Vec::new(),
            changes: Vec::new(),
            steps: Vec::new(),
            mover: region.movers[0].index(),
            key: region.key,
        };
        (0..).zip(&region.open).for_each(|(place, &square)| board.places[usize::from(square)] = place);
        for (line, &standing) in (0..).zip(&region.standings) {
            board.recount(line, Standing { able: 0, missing: 0 }, standing);
            board.list(line, standing);
        }
        board
    }

    pub fn players(&self) -> usize {
        self.region.rules.player_count()
    }

    pub fn k(&self) -> usize {
        self.region.rules.k()
    }

    #[inline(always)]
    pub fn player(&self) -> usize {
        self.mover
    }

    /// Who places the stone after this one.
    #[inline(always)]
    pub fn next_player(&self) -> usize {
        self.region.movers[self.steps.len() + 1].index()
    }

    /// Who places a stone after so many more.
    pub fn player_after(&self, stones: usize) -> usize {
        self.region.rules.schedule().player_at(self.stone_count() + stones).index()
    }

    /// Who has the next turn.
    #[inline(always)]
    pub fn next_opponent(&self) -> usize {
        self.region.rules.schedule().follower(Player::from_index(self.mover)).index()
    }

    pub fn stone_count(&self) -> usize {
        self.region.stones + self.steps.len()
    }

    /// The stones that the player to move has still to place in this turn.
    pub fn stones_left(&self) -> usize {
        self.region.rules.schedule().turn_around(self.stone_count()).end - self.stone_count()
    }

    /// The squares that must be filled to complete a line: its gaps and, with gravity, those beneath them.
    fn to_fill(&self, line: u32, most: usize) -> Option<Vec<Square>> {
        let mut squares = Vec::new();
        for mut square in self.gaps(line) {
            while !squares.contains(&square) {
                if square == NOWHERE || squares.len() == most {
                    return None;
                }
                squares.push(square);
                if !self.is_open(square) {
                    square = self.below(square);
                }
            }
        }
        Some(squares)
    }

    /// The fewest squares that complete one of these lines, if that is at most so many.
    pub fn quickest(&self, lines: impl Iterator<Item = u32>, most: usize) -> Option<Vec<Square>> {
        lines.filter_map(|line| self.to_fill(line, most)).min_by_key(Vec::len)
    }

    /// The playable squares of the quickest way for a player to make a line with so many stones in a row.
    pub fn turn_win(&self, player: usize, stones: usize) -> Option<Vec<Square>> {
        let are_listed = stones <= 2 && self.k() > 2;
        let listed = self.threats.iter().map(|&(line, _)| line).chain(self.pairs.iter().copied());
        let lines =
            listed.filter(|_| are_listed).chain(0..if are_listed { 0 } else { self.standings.len() as u32 });
        let is_near = |&line: &u32| {
            let Standing { able, missing } = self.standings[line as usize];
            able >> player & 1 == 1 && usize::from(missing) <= stones
        };
        let mut squares = self.quickest(lines.filter(is_near), stones)?;
        squares.retain(|&square| self.is_open(square));
        Some(squares)
    }

    pub fn move_at(&self, square: Square) -> Move {
        self.region.rules.move_at(self.region.cells[usize::from(square)])
    }

    #[inline(always)]
    pub fn open(&self) -> &[Square] {
        &self.open
    }

    #[inline(always)]
    pub fn is_open(&self, square: Square) -> bool {
        self.places.get(usize::from(square)).is_some_and(|&place| place != NOWHERE)
    }

    #[inline(always)]
    pub fn above(&self, square: Square) -> Square {
        self.region.sites[usize::from(square)].above
    }

    #[inline(always)]
    pub fn below(&self, square: Square) -> Square {
        self.region.sites[usize::from(square)].below
    }

    /// A playable square and those above it. Without gravity it stands alone.
    #[inline(always)]
    pub fn column(&self, foot: Square) -> impl Iterator<Item = Square> + '_ {
        std::iter::successors(Some(foot), |&square| {
            Some(self.above(square)).filter(|&above| above != NOWHERE)
        })
    }

    /// The playable square of an empty square's column, if the region has it, and how far down that is.
    #[inline(always)]
    pub fn foot(&self, square: Square) -> Option<(Square, usize)> {
        let lower = |&square: &Square| Some(self.below(square)).filter(|&below| below != NOWHERE);
        std::iter::successors(Some(square), lower).zip(0..).find(|&(square, _)| self.is_open(square))
    }

    #[cfg(feature = "training")]
    pub fn has_live_line(&self) -> bool {
        self.standings.iter().any(|line| line.able != 0)
    }

    pub fn traffic(&self, square: Square) -> usize {
        self.region.sites[usize::from(square)].traffic
    }

    /// There are none at `NOWHERE`.
    #[inline(always)]
    pub fn prospects(&self, square: Square, player: usize) -> Prospects {
        if square == NOWHERE {
            Prospects(0)
        } else {
            self.prospects[player * self.places.len() + usize::from(square)]
        }
    }

    #[inline(always)]
    pub fn wins_at(&self, square: Square, player: usize) -> bool {
        self.prospects(square, player).lacking(1) > 0
    }

    /// The lines that a player lacks one stone of, each with its square, playable or not.
    #[inline(always)]
    pub fn threats(&self, player: usize) -> impl Iterator<Item = (u32, Square)> + Clone + '_ {
        let alive = Standing { able: 1 << player, missing: 1 };
        self.threats.iter().copied().filter(move |&(line, _)| self.standings[line as usize] == alive)
    }

    /// Those of the threats that can be played now.
    #[inline(always)]
    pub fn due_lines(&self, player: usize) -> impl Iterator<Item = (u32, Square)> + Clone + '_ {
        self.threats(player).filter(|&(_, square)| self.is_open(square))
    }

    /// Their squares. One may come more than once.
    #[inline(always)]
    pub fn winning_squares(&self, player: usize) -> impl Iterator<Item = Square> + '_ {
        self.due_lines(player).map(|(_, square)| square)
    }

    #[inline(always)]
    pub fn can_win(&self, player: usize) -> bool {
        self.winning_squares(player).next().is_some()
    }

    /// Moves a line's share of the prospects from one standing to another. A started line has one owner.
    #[inline(always)]
    fn recount(&mut self, line: u32, from: Standing, to: Standing) {
        let k = self.region.rules.k();
        let share = |standing: Standing| {
            let is_started = standing.able != 0 && usize::from(standing.missing) < k;
            if is_started { Prospects::of_line(standing.missing, k) } else { 0 }
        };
        let change = share(to).wrapping_sub(share(from));
        if change != 0 {
            let owner = if share(to) != 0 { to.able } else { from.able }.trailing_zeros() as usize;
            let prospects = &mut self.prospects[owner * self.places.len()..];
            for &square in &self.region.lines.cells_of[line as usize] {
                prospects[square as usize].0 = prospects[square as usize].0.wrapping_add(change);
            }
        }
    }

    #[inline(always)]
    fn list(&mut self, line: u32, standing: Standing) {
        match standing.missing {
            1 => {
                let gap = self.gaps(line).next();
                self.threats.extend(gap.map(|gap| (line, gap)));
            }
            2 if self.region.rules.k() > 2 => self.pairs.push(line),
            _ => (),
        }
    }

    #[inline(always)]
    pub fn gaps(&self, line: u32) -> impl Iterator<Item = Square> + use<'_, 'a> {
        self.region.lines.cells_of[line as usize]
            .iter()
            .map(|&square| square as Square)
            .filter(|&square| self.owners[usize::from(square)] == 0)
    }

    #[inline(always)]
    fn change(&mut self, line: u32, to: Standing) {
        let from = std::mem::replace(&mut self.standings[line as usize], to);
        self.changes.push((line, from));
        self.recount(line, from, to);
    }

    /// The players for whom a line can still count, with the stone of the player whose bit is `own` on its flank.
    pub fn survivors(&self, line: u32, flank: Square, own: u16) -> u16 {
        let mut others =
            self.region.flanks.cells_of[line as usize].iter().filter(|&&other| other != u32::from(flank));
        let spared = match others.next().map(|&other| self.owners[other as usize]) {
            Some(0) => u16::MAX,
            other => self.region.spared[line as usize] | own | other.unwrap_or(0),
        };
        spared & !(own & self.region.rules.exact_players())
    }

    pub fn place(&mut self, square: Square) {
        let (site, own) = (&self.region.sites[usize::from(square)], 1 << self.mover);
        let place = usize::from(std::mem::replace(&mut self.places[usize::from(square)], NOWHERE));
        self.steps.push(Step {
            square,
            place,
            changes: self.changes.len(),
            threats: self.threats.len(),
            pairs: self.pairs.len(),
        });
        if site.above == NOWHERE {
            self.open.swap_remove(place);
        } else {
            self.open[place] = site.above;
        }
        if let Some(&moved) = self.open.get(place) {
            self.places[usize::from(moved)] = place as Square;
        }
        self.owners[usize::from(square)] = own;
        for &line in &self.region.lines.lines_of[usize::from(square)] {
            let from = self.standings[line as usize];
            if from.able != 0 {
                let to = Standing { able: from.able & own, missing: from.missing - 1 };
                self.change(line, to);
                if to.able != 0 {
                    self.list(line, to);
                }
            }
        }
        for &line in &self.region.flanks.lines_of[usize::from(square)] {
            let from = self.standings[line as usize];
            self.change(line, Standing { able: from.able & self.survivors(line, square, own), ..from });
        }
        self.key ^= stone_key(self.region.cells[usize::from(square)].index(), self.mover);
        self.mover = self.region.movers[self.steps.len()].index();
    }

    pub fn take_back(&mut self) {
        let Some(Step { square, place, changes, threats, pairs }) = self.steps.pop() else { return };
        self.mover = self.region.movers[self.steps.len()].index();
        self.key ^= stone_key(self.region.cells[usize::from(square)].index(), self.mover);
        while self.changes.len() > changes
            && let Some((line, to)) = self.changes.pop()
        {
            let from = std::mem::replace(&mut self.standings[line as usize], to);
            self.recount(line, from, to);
        }
        self.threats.truncate(threats);
        self.pairs.truncate(pairs);
        self.owners[usize::from(square)] = 0;
        let above = self.above(square);
        if above != NOWHERE {
            self.places[usize::from(above)] = NOWHERE;
        } else {
            let moved = self.open.get(place).copied().unwrap_or(square);
            self.places[usize::from(moved)] = self.open.len() as Square;
            self.open.push(moved);
        }
        self.open[place] = square;
        self.places[usize::from(square)] = place as Square;
    }

    /// Adds the playable squares, or on a wide board those on started lines, or failing that the central ones.
    pub fn nearby(&self, moves: &mut Vec<Square>) {
        const NARROW: usize = 64;
        let first = moves.len();
        let is_near =
            |&&square: &&Square| (0..self.players()).any(|player| !self.prospects(square, player).is_none());
        if self.open.len() > NARROW {
            moves.extend(self.open.iter().filter(is_near));
        }
        // In misère the good moves are the ones away from the stones.
        if moves.len() == first || self.region.rules.is_misere() {
            let is_new = |square: &&Square| self.open.len() <= NARROW || !is_near(square);
            let most = if self.open.len() <= 4 * NARROW { usize::MAX } else { NARROW };
            moves.extend(self.open.iter().filter(is_new).take(most));
        }
    }
}
