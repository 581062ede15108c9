//! What the engine asks of a search that estimates, and what it gets back.

use super::Level;
use crate::search::Budget;
use crate::{Move, Position, Rules};

/// Which moves need an estimate of their own. The others are only known to be no better than the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scope {
    Best,
    BestAnd(Move),
    All,
}

/// A question about a game that is not over.
#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    pub position: &'a Position,
    pub scope: Scope,
    pub level: Level,
    pub seed: u64,
}

/// Moves with estimates from -1 to 1 for the player who makes them.
#[derive(Clone, Debug)]
pub(super) struct Ranking {
    /// The moves that were considered, best first. Never empty.
    pub moves: Vec<(Move, f32)>,
    /// The estimate for any other move.
    pub rest: f32,
    /// Whether searching for longer would change nothing.
    pub is_settled: bool,
}

impl Ranking {
    pub fn best(&self) -> (Move, f32) {
        self.moves[0]
    }

    pub fn estimate(&self, action: Move) -> f32 {
        self.moves.iter().find(|entry| entry.0 == action).map_or(self.rest, |entry| entry.1)
    }
}

/// A search that estimates, with the tables that it keeps between positions.
pub(super) trait Ranker: Send {
    fn rank(&mut self, request: Request<'_>, budget: &Budget) -> Ranking;
}

/// The best search for a game, with tables of at most `memory` bytes.
pub(super) fn ranker_for(_rules: &Rules, _memory: usize) -> Box<dyn Ranker> {
    Box::new(OnePly)
}

/// Wins, else blocks, else plays where it makes the most of its lines.
struct OnePly;

impl Ranker for OnePly {
    fn rank(&mut self, request: Request<'_>, budget: &Budget) -> Ranking {
        use rand::SeedableRng;
        use rand::seq::SliceRandom;
        let Request { position, seed, level, scope } = request;
        let (rules, mover) = (position.rules(), position.next_player());
        let mut moves: Vec<(Move, f32)> = position.legal_moves().map(|action| (action, 0.0)).collect();
        moves.shuffle(&mut rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(seed));
        for (action, estimate) in &mut moves {
            let Some(cell) = position.landing(*action) else { continue };
            let blocks = || rules.players().any(|player| position.completes_line(cell, player));
            *estimate = if position.completes_line(cell, mover) {
                if rules.is_misere() { -1.0 } else { 1.0 }
            } else if (level > Level::MIN || scope == Scope::All) && !rules.is_misere() && blocks() {
                0.5
            } else {
                let own =
                    |line: Vec<_>| line.into_iter().filter(|&c| position.stone(c) == Some(mover)).count();
                0.4 - 4.0 / (10 + rules.lines_through(cell).take(64).map(own).sum::<usize>()) as f32
            };
            if budget.spend(1).is_err() {
                break;
            }
        }
        moves.sort_by(|a, b| b.1.total_cmp(&a.1));
        Ranking { moves, rest: 0.0, is_settled: true }
    }
}
