//! Fast boards for any rules, behind one trait.
//!
//! A board counts each player's stones on every line, in fields packed into machine words, so a move updates
//! many lines with one addition and a line shows as a carry into a field's top bit.
//!
//! | board | games | a move costs |
//! | --- | --- | --- |
//! | [`Dense`] | all counters fit in 256 bits | one vector addition |
//! | [`Sparse`] | a table of lines fits | an addition for each word that the cell touches |
//! | [`Scan`] | all others | a walk from the new stone in every direction |

mod cells;
mod counters;
mod cpu;
mod dense;
mod layout;
mod playout;
mod scan;
mod sparse;
#[cfg(test)]
mod tests;

use crate::search::{Budget, Stopped};
use crate::{Cell, Move, Player, Position, Rules, Status};
use cells::Cells;
use counters::Counters;
use cpu::Cpu;
use dense::Dense;
use layout::Layout;
pub(crate) use playout::moves_between_checks;
use scan::Scan;
use sparse::Sparse;

/// The generator that [`crate::Controls`] makes.
pub(crate) type BoardRng = rand_xoshiro::Xoshiro256PlusPlus;

/// How a playout ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ending {
    /// `None` is a draw. Misère is already allowed for.
    pub winner: Option<Player>,
    /// The moves that the playout made.
    pub plies: usize,
}

/// Work that runs on whichever board suits its game. See [`with_board`].
pub(crate) trait BoardTask {
    type Output;

    fn run<B: Board>(self, board: B) -> Self::Output;
}

/// Runs a task on the fastest board for a position. Building one takes up to some tens of milliseconds.
pub(crate) fn with_board<T: BoardTask>(position: &Position, task: T) -> T::Output {
    match Layout::new(position.rules()) {
        Some(layout) if Dense::fits(&layout) => {
            task.run(Counters::<Dense>::new(position, layout, Cpu::detect()))
        }
        Some(layout) => task.run(Counters::<Sparse>::new(position, layout, Cpu::detect())),
        None => task.run(Scan::new(position)),
    }
}

/// A position that trusts its caller: moves must be legal, and none may follow the end of the game.
///
/// A board implements the first six methods, and callers use the rest.
pub(crate) trait Board: Clone + Send + Sync + 'static {
    /// Whether the board has a table of lines. Without one, a move may take milliseconds.
    const HAS_TABLE: bool;

    fn cells(&self) -> &Cells;

    fn cells_mut(&mut self) -> &mut Cells;

    /// Takes note of a new stone, and says whether it made a line.
    fn add(&mut self, cell: Cell, player: Player) -> bool;

    /// Forgets a stone.
    fn remove(&mut self, cell: Cell, player: Player);

    /// Whether a stone of this player in this empty cell would make a line, whoever's turn it is.
    fn completes_line(&self, cell: Cell, player: Player) -> bool;

    /// A legal move that would make a line for this player, whoever's turn it is.
    ///
    /// Without a table this tries every move, which takes seconds on the largest boards.
    fn line_move(&self, player: Player) -> Option<Move> {
        let cell = self.cells().open().find(|&cell| self.completes_line(cell, player))?;
        Some(self.cells().move_at(cell))
    }

    /// Plays uniformly random moves to the end, and leaves the board as it was.
    ///
    /// The budget is not charged, and is consulted only where one game can take long.
    fn playout(&mut self, rng: &mut BoardRng, budget: &Budget) -> Result<Ending, Stopped> {
        playout::move_by_move(self, rng, budget)
    }

    fn rules(&self) -> &Rules {
        self.cells().rules()
    }

    #[inline]
    fn status(&self) -> Status {
        self.cells().status()
    }

    /// Whose turn it is, or would be if the game went on.
    #[inline]
    fn mover(&self) -> Player {
        self.cells().mover()
    }

    /// The moves made since the board was built.
    fn moves(&self) -> impl Iterator<Item = Move> {
        self.cells().moves()
    }

    /// How many those are.
    #[inline]
    fn ply(&self) -> usize {
        self.cells().ply()
    }

    #[inline]
    fn stone(&self, cell: Cell) -> Option<Player> {
        self.cells().stone(cell)
    }

    /// How many moves are legal: none once the game is over.
    #[inline]
    fn legal_count(&self) -> usize {
        if self.status() == Status::Playing { self.cells().open().len() } else { 0 }
    }

    /// One of the [`Board::legal_count`] moves. Their order depends on the moves made, and `undo` restores it.
    #[inline]
    fn legal_move(&self, index: usize) -> Move {
        self.cells().open_move(index)
    }

    /// The cell that a move would fill, unless its cell or column is full.
    #[inline]
    fn landing(&self, action: Move) -> Option<Cell> {
        self.cells().landing(action)
    }

    #[inline]
    fn play(&mut self, action: Move) -> Status {
        let player = self.mover();
        let cell = self.cells_mut().fill(action);
        let made_line = self.add(cell, player);
        self.cells_mut().settle(made_line.then_some(player))
    }

    /// Takes back the last move made on this board, if there is one.
    #[inline]
    fn undo(&mut self) {
        if let Some(cell) = self.cells_mut().unfill() {
            self.remove(cell, self.mover());
        }
    }

    /// Takes back moves until [`Board::ply`] is no more than this.
    fn rewind(&mut self, ply: usize) {
        while self.ply() > ply {
            self.undo();
        }
    }
}
