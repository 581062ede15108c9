//! What the engine asks of a search that estimates, and what it gets back.

use super::Level;
use crate::board::region::Square;
use crate::{Move, Position};

/// Which moves need an estimate of their own. The others are only known to be no better than the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope<'a> {
    Best,
    BestAnd(Move),
    All,
    /// As `Best` and `All`, with only these moves, in rising order, allowed at the root.
    BestOf(&'a [Move]),
    AllOf(&'a [Move]),
}

impl Scope<'_> {
    pub(super) fn is_all(self) -> bool {
        matches!(self, Self::All | Self::AllOf(_))
    }

    /// Leaves the candidates that are allowed. Allowed moves join them if they are few, or else none would be left.
    pub(super) fn restrict(
        self,
        squares: &mut Vec<Square>,
        action: impl Fn(Square) -> Move,
        landing: impl Fn(Move) -> Option<Square>,
    ) {
        const FEW: usize = 16;
        let (Self::BestOf(allowed) | Self::AllOf(allowed)) = self else { return };
        let is_allowed = |&square: &Square| allowed.binary_search(&action(square)).is_ok();
        let mut kept: Vec<Square> = squares.iter().copied().filter(is_allowed).collect();
        if allowed.len() <= FEW || kept.is_empty() {
            let others = allowed.iter().take(FEW).filter_map(|&action| landing(action));
            kept.extend(others.filter(|square| !squares.contains(square)));
        }
        // On a huge board the model may know none of them.
        if !kept.is_empty() {
            *squares = kept;
        }
    }
}

/// A question about a game that is not over.
#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    pub position: &'a Position,
    pub scope: Scope<'a>,
    pub level: Level,
    pub seed: u64,
    /// Whether only the move is wanted, so that the search may guess at the opponents and cut its estimates short.
    pub is_played: bool,
}

/// Moves with estimates from -1 to 1 for the player who makes them.
#[derive(Clone, Debug)]
pub struct Ranking {
    /// The moves that were considered, best first. Never empty.
    pub moves: Vec<(Move, f32)>,
    /// The principal variation of the best move and of each move in scope, starting with that move.
    pub lines: Vec<Vec<Move>>,
    /// The estimate for any other move.
    pub rest: f32,
    /// Whether searching for longer would change nothing.
    pub is_settled: bool,
}

impl Ranking {
    pub fn best(&self) -> (Move, f32) {
        self.moves[0]
    }

    /// What the search expects to follow a move, starting with it.
    pub fn line(&self, action: Move) -> Vec<Move> {
        self.lines.iter().find(|line| line[0] == action).cloned().unwrap_or_else(|| vec![action])
    }

    /// Every legal move: those that were considered, best first, and then the rest.
    pub fn in_order(&self, position: &Position) -> Vec<Move> {
        let mut is_ranked = vec![false; position.rules().move_count()];
        self.moves.iter().for_each(|entry| is_ranked[entry.0.index()] = true);
        let rest = position.legal_moves().filter(|action| !is_ranked[action.index()]);
        self.moves.iter().map(|entry| entry.0).chain(rest).collect()
    }

    pub fn estimate(&self, action: Move) -> f32 {
        self.moves.iter().find(|entry| entry.0 == action).map_or(self.rest, |entry| entry.1)
    }
}
