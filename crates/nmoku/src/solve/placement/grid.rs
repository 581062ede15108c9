//! A position as the lines that each side can still complete, and how many stones each lacks.

use super::bits::Bits;
use crate::{Player, Position, Rules};

/// The side that a search tries to prove a win for. The defender is content with a draw.
pub(super) const ATTACKER: usize = 0;
pub(super) const DEFENDER: usize = 1;

const COUNTER_BITS: usize = 4;
const LONGEST_LINE: usize = (1 << COUNTER_BITS) - 1;

/// The lines of a board of at most `64 * C` cells and `64 * L` lines.
pub(super) struct Grid<const C: usize, const L: usize> {
    pub k: usize,
    pub board: Bits<C>,
    pub cells_of: Vec<Bits<C>>,
    pub lines_of: Vec<Bits<L>>,
}

#[derive(Clone, Copy)]
pub(super) struct State<const C: usize, const L: usize> {
    pub empty: Bits<C>,
    /// For each side, the lines that hold no stone of the other.
    pub live: [Bits<L>; 2],
    /// Each line's number of empty cells, in binary: one set of lines a digit.
    gaps: [Bits<L>; COUNTER_BITS],
    pub mover: usize,
}

impl<const C: usize, const L: usize> Grid<C, L> {
    /// How many nodes may pass between looks at the clock.
    pub const BATCH: u64 = 1024 / C as u64;

    /// The grid of a game that fits, and in which an extra stone never harms its owner.
    pub fn new(rules: &Rules) -> Option<Self> {
        let can_overshoot = rules.has_wrap() || rules.size().iter().any(|&side| side > rules.k());
        let is_monotone = !(rules.has_gravity() || rules.is_misere() || rules.is_exact() && can_overshoot);
        let fits = || rules.cell_count() <= 64 * C && rules.line_count() <= 64 * L as u64;
        (is_monotone && rules.player_count() == 2 && rules.k() <= LONGEST_LINE && fits()).then(|| {
            let cells_of: Vec<Bits<C>> =
                rules.lines().map(|line| line.iter().map(|cell| cell.index()).collect()).collect();
            let mut lines_of = vec![Bits::NONE; rules.cell_count()];
            for (line, &cells) in cells_of.iter().enumerate() {
                cells.into_iter().for_each(|cell| lines_of[cell] |= Bits::single(line));
            }
            Self { k: rules.k(), board: (0..rules.cell_count()).collect(), cells_of, lines_of }
        })
    }

    pub fn state(&self, position: &Position, attacker: Player) -> State<C, L> {
        let side = |player: Player| if player == attacker { ATTACKER } else { DEFENDER };
        let lines: Bits<L> = (0..self.cells_of.len()).collect();
        let mut state = State {
            empty: self.board,
            live: [lines; 2],
            gaps: std::array::from_fn(|digit| if self.k >> digit & 1 == 1 { lines } else { Bits::NONE }),
            mover: ATTACKER,
        };
        for (cell, stone) in position.stones().iter().enumerate() {
            if let Some(player) = *stone {
                state.mover = side(player);
                state.play(self, cell);
            }
        }
        State { mover: side(position.next_player()), ..state }
    }

    /// All the cells of some lines.
    #[inline(always)]
    pub fn cells_on(&self, lines: Bits<L>) -> Bits<C> {
        lines.into_iter().fold(Bits::NONE, |cells, line| cells | self.cells_of[line])
    }
}

impl<const C: usize, const L: usize> State<C, L> {
    /// Takes a cell out of the empty ones, for neither side.
    #[inline(always)]
    pub fn fill(&mut self, grid: &Grid<C, L>, cell: usize) {
        self.empty ^= Bits::single(cell);
        let mut borrow = grid.lines_of[cell];
        for digit in &mut self.gaps {
            *digit ^= borrow;
            borrow &= *digit;
        }
    }

    #[inline(always)]
    pub fn play(&mut self, grid: &Grid<C, L>, cell: usize) {
        self.fill(grid, cell);
        self.mover ^= 1;
        self.live[self.mover & 1] &= !grid.lines_of[cell];
    }

    /// The lines that a side can complete with just this many stones.
    #[inline(always)]
    pub fn lacking(&self, side: usize, stones: usize) -> Bits<L> {
        let mut lines = self.live[side & 1];
        for (digit, &set) in self.gaps.iter().enumerate() {
            lines &= if stones >> digit & 1 == 1 { set } else { !set };
        }
        lines
    }

    /// The empty cells in which a side would complete a line.
    #[inline(always)]
    pub fn winning_cells(&self, grid: &Grid<C, L>, side: usize) -> Bits<C> {
        grid.cells_on(self.lacking(side, 1)) & self.empty
    }

    /// Without the lines that cannot be completed before the attacker has made `horizon` more moves.
    pub fn within(mut self, grid: &Grid<C, L>, horizon: usize) -> Self {
        let defender_moves = horizon.saturating_sub(usize::from(self.mover == ATTACKER));
        for (side, moves) in [(ATTACKER, horizon), (DEFENDER, defender_moves)] {
            for stones in moves + 1..=grid.k {
                self.live[side] ^= self.lacking(side, stones);
            }
        }
        self
    }
}
