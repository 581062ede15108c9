//! What the search asks about a position beyond its rules: threats, bounds and promising moves.

use crate::board::Board;
use crate::board::bit_set::BitSet;
use crate::{Cell, Move, Player};

/// The empty cells of a misère game of two, as one player sees them.
#[derive(Clone, Copy, Default)]
pub(super) struct Reserve {
    /// Those that make no line of the player's now.
    pub safe: usize,
    /// Those on no live line of the player's: where the other can go too, and where the other would make a line.
    pub shared: usize,
    pub private: usize,
}

/// Keeps clear of the weight of both players' lines, and saves for last the cells that the opponent cannot take.
#[inline]
pub(super) fn misere_rating(own: i64, theirs: i64, is_barred: bool) -> i64 {
    -2 * own - 3 * theirs - (i64::from(is_barred) << 45)
}

/// Knowledge of a position that follows the moves made on a board.
pub(super) trait Tracker: Clone + Send + Sync {
    /// Takes note of a stone that is already on the board.
    fn add(&mut self, board: &impl Board, cell: Cell, player: Player);

    /// Forgets the stone that was added last.
    fn remove(&mut self, cell: Cell, player: Player);

    /// A legal move that makes a line for this player, if there is any.
    fn line_move(&self, board: &impl Board, player: Player) -> Option<Move>;

    /// At least how many more stones a player needs for a line. `None` if it can never have one.
    fn stones_needed(&self, player: Player) -> Option<usize>;

    /// Whether the sum of 2^-(stones lacking), over a player's lines that lack at most `stones`, is known to be
    /// below 2^-`halvings`.
    fn is_potential_below(&self, player: Player, stones: usize, halvings: u32) -> bool;

    /// Each player's reserve, if it is known.
    fn reserves(&self, _: &impl Board) -> Option<[Reserve; 2]> {
        None
    }

    /// Some cells that lie on all the live lines of another empty cell, which is not among them.
    fn covering_cells(&self) -> BitSet<1> {
        BitSet::NONE
    }

    /// Adds different legal moves to a list, each with a rating. Returns whether no other move needs a search.
    ///
    /// With `threats_only`, it may leave out those that give the mover no line to complete next.
    fn rate_moves(
        &self,
        board: &impl Board,
        hero: Player,
        threats_only: bool,
        rated: &mut Vec<(i64, Move)>,
    ) -> bool;
}
