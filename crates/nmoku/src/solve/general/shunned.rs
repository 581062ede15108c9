//! The tracker for misère without gravity on small boards, where sets of lines tell at once which cells to shun.

use std::sync::Arc;

use super::state::RESERVES;
use super::tracker::{Reserve, Tracker, misere_rating};
use crate::board::Board;
use crate::board::bit_set::BitSet;
use crate::board::line_sets::{LineSets, LineTable};
use crate::{Cell, Move, Player, Position, Rules};

/// Up to 64 cells and 192 lines.
const LINE_WORDS: usize = 3;
type Cells = BitSet<1>;

#[derive(Clone)]
pub(super) struct Shunned {
    grid: Arc<LineTable<1, LINE_WORDS>>,
    /// A side is a player's index.
    state: LineSets<1, LINE_WORDS>,
    earlier: Vec<LineSets<1, LINE_WORDS>>,
}

impl Shunned {
    pub const BATCH: u64 = LineTable::<1, LINE_WORDS>::BATCH;

    /// The tracker on the empty board, if the game is of this kind.
    pub fn new(rules: &Rules) -> Option<Self> {
        let grid = (rules.is_misere() && RESERVES.suits(rules.traits())).then(|| LineTable::new(rules))??;
        let state = grid.state(&Position::new(rules), Player::from_index(0));
        Some(Self { grid: Arc::new(grid), state, earlier: Vec::new() })
    }

    /// For each player, the empty cells on no live line of theirs, and those where they would make one.
    #[inline]
    fn free_and_fatal(&self) -> ([Cells; 2], [Cells; 2]) {
        let Self { grid, state, .. } = self;
        let free = |side: usize| state.empty & !grid.cells_on(state.live[side]);
        ([free(0), free(1)], [state.winning_cells(grid, 0), state.winning_cells(grid, 1)])
    }
}

impl Tracker for Shunned {
    fn add(&mut self, _: &impl Board, cell: Cell, player: Player) {
        self.earlier.push(self.state);
        self.state.mover = player.index();
        self.state.play(&self.grid, cell.index());
    }

    fn remove(&mut self, _: Cell, _: Player) {
        self.state = self.earlier.pop().unwrap_or(self.state);
    }

    fn line_move(&self, _: &impl Board, player: Player) -> Option<Move> {
        self.state.winning_cells(&self.grid, player.index()).first().map(Move::new)
    }

    fn stones_needed(&self, player: Player) -> Option<usize> {
        (1..=self.grid.k).find(|&stones| !self.state.lacking(player.index(), stones).is_empty())
    }

    fn is_potential_below(&self, _: Player, _: usize, _: u32) -> bool {
        false
    }

    fn reserves(&self, _: &impl Board) -> Option<[Reserve; 2]> {
        let (free, fatal) = self.free_and_fatal();
        Some([0, 1].map(|side| Reserve {
            safe: (self.state.empty ^ fatal[side]).count() as usize,
            shared: (free[side] & !fatal[1 - side]).count() as usize,
            private: (free[side] & fatal[1 - side]).count() as usize,
        }))
    }

    fn covering_cells(&self) -> Cells {
        let (grid, live) = (&self.grid, self.state.live[0] | self.state.live[1]);
        self.state.empty.into_iter().fold(Cells::NONE, |covering, cell| {
            if covering.contains(cell) {
                return covering;
            }
            let lines = (grid.lines_of[cell] & live).into_iter();
            covering | lines.fold(!Cells::single(cell), |common, line| common & grid.cells_of[line])
        })
    }

    fn rate_moves(&self, board: &impl Board, _: Player, _: bool, rated: &mut Vec<(i64, Move)>) -> bool {
        let (Self { grid, state, .. }, mover) = (self, board.mover().index());
        let (free, fatal) = self.free_and_fatal();
        // One pass stands for all of its kind: those that the other player could take too, and those that they could not.
        let spare = |passes: Cells| passes.into_iter().skip(1).collect::<Cells>();
        let needless = spare(free[mover] & free[1 - mover]) | spare(free[mover] & fatal[1 - mover]);
        let mut weights = [[0; 2]; 64];
        for side in [0, 1] {
            for line in state.live[side] {
                let gaps = grid.cells_of[line] & state.empty;
                gaps.into_iter().for_each(|cell| weights[cell][side] += 1 << (grid.k as u32 - gaps.count()));
            }
        }
        let rate = |cell: usize| {
            let [own, theirs] = [mover, 1 - mover].map(|side| i64::from(weights[cell][side]));
            (misere_rating(own, theirs, fatal[1 - mover].contains(cell)), Move::new(cell))
        };
        rated.extend((state.empty & !fatal[mover] & !needless).into_iter().map(rate));
        if rated.is_empty() {
            rated.push((0, board.legal_move(0)));
        }
        true
    }
}
