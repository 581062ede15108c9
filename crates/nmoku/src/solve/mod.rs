//! Exact search. [`Solver`] picks a prover by the game's properties and turns its bounds into values.

mod book;
mod checkpoint;
mod general;
pub(crate) mod gravity;
pub(crate) mod placement;
mod solver;
#[cfg(test)]
mod tests;
mod value;

pub use solver::{Solution, Solver};
pub(crate) use value::{Bounds, Goal};
pub use value::{Outcome, Value};

use crate::search::{Budget, Memory};
use crate::{Player, Position, Rules};

/// What a prover is asked about a game that is not over.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub position: &'a Position,
    /// Whose score is wanted. With two players it is always the player to move.
    pub hero: Player,
    pub goal: Goal,
    /// What is already proven.
    pub known: Bounds,
}

/// An exact search for one family of games, with the tables that it keeps between positions.
pub(crate) trait Prover: Send {
    /// Narrows the known bounds until the goal is met or the budget stops it, and publishes each step.
    fn narrow(&mut self, question: Question<'_>, budget: &Budget) -> Bounds;

    /// Forgets all that earlier searches found.
    fn clear(&mut self);

    /// The block that holds all that earlier searches found, which a checkpoint saves and restores.
    fn memory(&mut self) -> &mut Memory;
}

/// The best prover for a game, with tables of at most `memory` bytes.
fn prover_for(rules: &Rules, memory: usize) -> Box<dyn Prover> {
    gravity::prover(rules, memory)
        .or_else(|| placement::prover(rules, memory))
        .unwrap_or_else(|| general::prover(rules, memory))
}
