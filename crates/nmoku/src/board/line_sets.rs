//! A position as the lines that each side can still complete, and how many stones each lacks.
//!
//! A move is a few operations on sets of lines, and proofs reason about those sets. `docs/performance.md` has what
//! that is worth ("placement").

use super::bit_set::BitSet;
use crate::game::Geometry;
use crate::{Player, Position, Rules};

/// The side that a search tries to prove a win for. The defender is content with a draw.
pub(crate) const ATTACKER: usize = 0;
pub(crate) const DEFENDER: usize = 1;

const COUNTER_BITS: usize = 4;
const LONGEST_LINE: usize = (1 << COUNTER_BITS) - 1;

/// The lines of a board of at most `64 * C` cells and `64 * L` lines.
pub(crate) struct LineTable<const C: usize, const L: usize> {
    pub k: usize,
    pub board: BitSet<C>,
    pub cells_of: Vec<BitSet<C>>,
    pub lines_of: Vec<BitSet<L>>,
}

#[derive(Clone, Copy)]
pub(crate) struct LineSets<const C: usize, const L: usize> {
    pub empty: BitSet<C>,
    /// For each side, the lines that hold no stone of the other.
    pub live: [BitSet<L>; 2],
    /// Each line's number of empty cells, in binary: one set of lines a digit.
    gaps: [BitSet<L>; COUNTER_BITS],
    pub mover: usize,
}

impl<const C: usize, const L: usize> LineTable<C, L> {
    /// How many nodes may pass between looks at the clock.
    pub const BATCH: u64 = 1024 / C as u64;

    /// The table of all of a game's lines, if they fit.
    pub fn new(rules: &Rules) -> Option<Self> {
        let fits = rules.cell_count() <= 64 * C && rules.k() <= LONGEST_LINE;
        fits.then(|| Geometry::new(rules, 64 * L * rules.k()))?.map(|geometry| Self::of(&geometry))
    }

    pub fn of(Geometry { cells_of, lines_of }: &Geometry) -> Self {
        fn sets<const N: usize>(lists: &[Vec<u32>]) -> Vec<BitSet<N>> {
            lists.iter().map(|list| list.iter().map(|&member| member as usize).collect()).collect()
        }
        let (k, board) = (cells_of[0].len(), (0..lines_of.len()).collect());
        Self { k, board, cells_of: sets(cells_of), lines_of: sets(lines_of) }
    }

    pub fn state(&self, position: &Position, attacker: Player) -> LineSets<C, L> {
        let side = |player: Player| if player == attacker { ATTACKER } else { DEFENDER };
        let lines: BitSet<L> = (0..self.cells_of.len()).collect();
        let mut state = LineSets {
            empty: self.board,
            live: [lines; 2],
            gaps: std::array::from_fn(|digit| if self.k >> digit & 1 == 1 { lines } else { BitSet::NONE }),
            mover: ATTACKER,
        };
        for (cell, player) in position.indexed_stones() {
            state.mover = side(Player::from_index(player));
            state.play(self, cell);
        }
        LineSets { mover: side(position.next_player()), ..state }
    }

    /// All the cells of some lines.
    #[inline(always)]
    pub fn cells_on(&self, lines: BitSet<L>) -> BitSet<C> {
        lines.into_iter().fold(BitSet::NONE, |cells, line| cells | self.cells_of[line])
    }
}

impl<const C: usize, const L: usize> LineSets<C, L> {
    /// Takes a cell out of the empty ones, for neither side.
    #[inline(always)]
    pub fn fill(&mut self, grid: &LineTable<C, L>, cell: usize) {
        self.empty ^= BitSet::single(cell);
        let mut borrow = grid.lines_of[cell];
        for digit in &mut self.gaps {
            *digit ^= borrow;
            borrow &= *digit;
        }
    }

    #[inline(always)]
    pub fn play(&mut self, grid: &LineTable<C, L>, cell: usize) {
        self.fill(grid, cell);
        self.mover ^= 1;
        self.live[self.mover & 1] &= !grid.lines_of[cell];
    }

    /// The position after a move and its reply. Built from its parts, it goes to memory once and is never copied.
    #[inline(always)]
    pub fn after_both(&self, grid: &LineTable<C, L>, cell: usize, reply: usize) -> Self {
        let (attackers, defenders) = if self.mover == ATTACKER { (cell, reply) } else { (reply, cell) };
        let live = [
            self.live[ATTACKER] & !grid.lines_of[defenders],
            self.live[DEFENDER] & !grid.lines_of[attackers],
        ];
        let mut next = Self { live, ..*self };
        next.fill(grid, cell);
        next.fill(grid, reply);
        next
    }

    /// The lines that a side can complete with just this many stones.
    #[inline(always)]
    pub fn lacking(&self, side: usize, stones: usize) -> BitSet<L> {
        let mut lines = self.live[side & 1];
        for (digit, &set) in self.gaps.iter().enumerate() {
            lines &= if stones >> digit & 1 == 1 { set } else { !set };
        }
        lines
    }

    /// The empty cells in which a side would complete a line.
    #[inline(always)]
    pub fn winning_cells(&self, grid: &LineTable<C, L>, side: usize) -> BitSet<C> {
        grid.cells_on(self.lacking(side, 1)) & self.empty
    }

    /// Without the lines that cannot be completed before the attacker has made `horizon` more moves.
    #[inline(always)]
    pub fn within(mut self, grid: &LineTable<C, L>, horizon: usize) -> Self {
        let defender_moves = horizon.saturating_sub(usize::from(self.mover == ATTACKER));
        for (side, moves) in [(ATTACKER, horizon), (DEFENDER, defender_moves)] {
            for stones in moves + 1..=grid.k {
                self.live[side] ^= self.lacking(side, stones);
            }
        }
        self
    }
}
