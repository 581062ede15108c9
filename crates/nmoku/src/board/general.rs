//! The boards that play any rules, behind one trait.

use std::ops::DerefMut;

use rand::Rng as _;

use super::cells::Cells;
use crate::game::general_path;
use crate::search::{Budget, Rng, Stopped};
use crate::{Cell, Move, Player, Status};

general_path!(
    GRAVITY | PLACEMENT | WRAP | OVERLINES | MISERE | MANY_PLAYERS | LONG_TURNS | FOULS | CLOSED_ENDS
);

/// How a playout ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// `None` is a draw. Misère is already allowed for.
    pub winner: Option<Player>,
    /// The moves that the playout made.
    pub plies: usize,
}

/// A number below the bound. The bias, at most 2^-44, is beyond any simulation's reach.
#[inline(always)]
pub(super) fn below(rng: &mut Rng, bound: usize) -> usize {
    ((u128::from(rng.next_u64()) * bound as u128) >> 64) as usize
}

/// A position that trusts its caller: moves must be legal, and none may follow the end of the game.
///
/// It is its [`Cells`], and a way to see lines.
pub trait Board: DerefMut<Target = Cells> + Clone + Send + Sync + 'static {
    /// Whether the board has a table of lines. Without one, a move may take milliseconds.
    const HAS_TABLE: bool;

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
        let cell = self.open().find(|&cell| self.completes_line(cell, player))?;
        Some(self.rules().move_at(cell))
    }

    /// Plays uniformly random moves to the end, and leaves the board as it was.
    ///
    /// The budget is not charged, and is consulted only where one game can take long.
    fn playout(&mut self, rng: &mut Rng, budget: &Budget) -> Result<Ending, Stopped> {
        self.playout_by_moves(rng, budget)
    }

    /// A playout that any board can make. A quicker one makes the same moves from the same generator.
    fn playout_by_moves(&mut self, rng: &mut Rng, budget: &Budget) -> Result<Ending, Stopped> {
        let (start, interval) = (self.ply(), self.moves_between_checks());
        let mut unchecked = 0;
        let ending = loop {
            let plies = self.ply() - start;
            match self.status() {
                Status::Won(player) => break Ok(Ending { winner: Some(player), plies }),
                Status::Drawn => break Ok(Ending { winner: None, plies }),
                Status::Playing => self.play(self.legal_move(below(rng, self.legal_count()))),
            };
            unchecked += 1;
            if unchecked == interval {
                unchecked = 0;
                if budget.is_out() {
                    break Err(Stopped);
                }
            }
        };
        self.rewind(start);
        ending
    }

    /// How many moves may pass between looks at the clock: a few milliseconds' worth at most.
    fn moves_between_checks(&self) -> u32 {
        let directions = 3u32.pow(self.rules().size().len() as u32) / 2;
        // With forbidden points, a move goes over every cell.
        let cells = if self.rules().is_renju() { self.rules().cell_count() as u32 } else { 0 };
        ((if Self::HAS_TABLE { 1 << 16 } else { 1 << 12 }) / (directions + cells / 16)).max(1)
    }

    #[inline]
    fn play(&mut self, action: Move) -> Status {
        let player = self.mover();
        let cell = self.fill(action);
        let made_line = self.add(cell, player);
        self.settle(made_line.then_some(player))
    }

    /// Takes back the last move made on this board, if there is one, and returns its cell.
    #[inline]
    fn undo(&mut self) -> Option<Cell> {
        self.unfill().inspect(|&cell| self.remove(cell, self.mover()))
    }

    /// Takes back moves until [`Cells::ply`] is no more than this.
    fn rewind(&mut self, ply: usize) {
        while self.ply() > ply {
            self.undo();
        }
    }
}
