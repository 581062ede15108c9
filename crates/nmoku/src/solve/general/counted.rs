//! The tracker on boards small enough to count the stones on every line and to rate every move.
//!
//! It knows how near each player's best line is. `docs/performance.md` has what that is worth ("counted").

use std::sync::Arc;

use super::tracker::Tracker;
use crate::board::Board;
use crate::game::{Geometry, fast_path};
use crate::{Cell, Move, Player, Rules};

/// Potentials are sums of whole numbers, with this many bits after the point.
const POINT: usize = 40;
const MOST_MOVES: usize = 1 << 10;
const MOST_LINE_CELLS: usize = 1 << 18;

/// A line belongs to the first player to put a stone on it, and is live while nobody else has.
#[derive(Clone, Copy, Default)]
struct Tally {
    owner: u8,
    own: u16,
    foreign: u16,
}

#[derive(Clone)]
pub(super) struct Counted {
    k: usize,
    lines_of: Arc<[Vec<u32>]>,
    tallies: Vec<Tally>,
    untouched: u32,
    /// By player and number of stones, the live lines that the player owns.
    owned: Vec<u32>,
}

/// 2^-lacking, rounded up.
fn weight(lacking: usize) -> u64 {
    1 << POINT.saturating_sub(lacking)
}

impl Counted {
    /// The tracker on the empty board, if the game is small enough.
    pub fn new(rules: &Rules) -> Option<Self> {
        let path = fast_path!("counted": GRAVITY | PLACEMENT | WRAP | OVERLINES | MISERE | MANY_PLAYERS | LONG_TURNS | FOULS | CLOSED_ENDS);
        let fits = rules.move_count().max(rules.k()) <= MOST_MOVES && path.suits(rules.traits());
        let Geometry { cells_of, lines_of } = fits.then(|| Geometry::new(rules, MOST_LINE_CELLS))??;
        let tallies = vec![Tally::default(); cells_of.len()];
        let owned = vec![0; rules.player_count() * (rules.k() + 1)];
        Some(Self {
            k: rules.k(),
            lines_of: lines_of.into(),
            untouched: tallies.len() as u32,
            tallies,
            owned,
        })
    }

    /// A node may look at every cell of every line.
    pub fn nodes_between_checks(&self) -> u64 {
        (4 * MOST_LINE_CELLS / (self.tallies.len() * self.k)).min(1024) as u64
    }

    /// Counts a line in or out of the live ones.
    #[inline]
    fn count(&mut self, tally: Tally, change: i32) {
        let count = match tally {
            Tally { own: 0, .. } => &mut self.untouched,
            Tally { foreign: 0, .. } => {
                &mut self.owned[usize::from(tally.owner) * (self.k + 1) + usize::from(tally.own)]
            }
            _ => return,
        };
        *count = count.wrapping_add_signed(change);
    }

    #[inline]
    fn change(&mut self, cell: Cell, player: Player, step: i16) {
        for index in 0..self.lines_of[cell.index()].len() {
            let line = self.lines_of[cell.index()][index] as usize;
            let mut tally = self.tallies[line];
            self.count(tally, -1);
            if tally.own == 0 {
                tally.owner = player.index() as u8;
            }
            let stones =
                if usize::from(tally.owner) == player.index() { &mut tally.own } else { &mut tally.foreign };
            *stones = stones.wrapping_add_signed(step);
            self.count(tally, 1);
            self.tallies[line] = tally;
        }
    }

    fn live_lines(&self, player: Player, lacking: usize) -> u32 {
        if lacking == self.k {
            self.untouched
        } else {
            self.owned[player.index() * (self.k + 1) + self.k - lacking]
        }
    }

    /// The weight of the live lines through a cell: the hero's, the others', and whether the mover threatens there.
    #[inline]
    fn weigh(&self, cell: usize, hero: Player, mover: Player) -> (i64, i64, bool) {
        let (mut heros, mut others, mut threatens) = (0, 0, false);
        for tally in self.lines_of[cell]
            .iter()
            .map(|&line| self.tallies[line as usize])
            .filter(|tally| tally.foreign == 0)
        {
            let (weight, owner) = (1 << tally.own.min(30), usize::from(tally.owner));
            heros += if tally.own == 0 || owner == hero.index() { weight } else { 0 };
            others += if tally.own == 0 || owner != hero.index() { weight } else { 0 };
            threatens |= usize::from(tally.own) + 2 == self.k && (tally.own == 0 || owner == mover.index());
        }
        (heros, others, threatens)
    }
}

impl Tracker for Counted {
    fn add(&mut self, _: &impl Board, cell: Cell, player: Player) {
        self.change(cell, player, 1);
    }

    fn remove(&mut self, cell: Cell, player: Player) {
        self.change(cell, player, -1);
    }

    fn line_move(&self, board: &impl Board, player: Player) -> Option<Move> {
        (self.live_lines(player, 1) > 0).then(|| board.line_move(player))?
    }

    fn stones_needed(&self, player: Player) -> Option<usize> {
        (1..=self.k).find(|&lacking| self.live_lines(player, lacking) > 0)
    }

    fn is_potential_below(&self, player: Player, stones: usize, halvings: u32) -> bool {
        let terms = (1..=stones.min(self.k))
            .map(|lacking| u64::from(self.live_lines(player, lacking)) * weight(lacking));
        terms.sum::<u64>() < weight(0) >> halvings
    }

    fn rate_moves(&self, board: &impl Board, hero: Player, threats_only: bool, rated: &mut Vec<(i64, Move)>) {
        let (rules, mover) = (board.rules(), board.mover());
        for action in (0..board.legal_count()).map(|index| board.legal_move(index)) {
            let Some(cell) = board.landing(action) else { continue };
            let (heros, others, threatens) = self.weigh(cell.index(), hero, mover);
            let (own, theirs) = if mover == hero { (heros, others) } else { (others, heros) };
            let mut rating = if rules.is_misere() {
                // Keep clear of one's own lines, and use up cells that would be safe for the opponent.
                -own - theirs
            } else if rules.player_count() > 2 {
                4 * heros + others
            } else {
                2 * (own + theirs) + if threatens { own } else { 0 }
            };
            let above = cell.index() + rules.move_count();
            if above < rules.cell_count() {
                let next = board.movers_left()[1];
                if next != mover
                    && board.completes_line(Cell::new(above), next)
                    && (mover == hero || next == hero)
                {
                    // It would let the next player make a line: a disaster, or in misère one move fewer to choose from.
                    rating += if rules.is_misere() { 1 << 50 } else { -1 << 50 };
                }
            }
            if threatens || !threats_only {
                rated.push((rating, action));
            }
        }
    }
}
