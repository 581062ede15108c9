//! What every exact search is asked, and what it offers.

use crate::search::{Bounds, Budget, Goal, Memory};
use crate::{Player, Position};

/// What a prover is asked about a game that is not over.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub position: &'a Position,
    /// Whose score is wanted. With two players it is always the player to move.
    pub hero: Player,
    pub goal: Goal,
    /// What is already proven or, in a probe, a window round its target. So a prover must not store it.
    pub known: Bounds,
    /// Whether pairing, parity and potential arguments may be used.
    pub uses_shortcuts: bool,
}

impl<'a> Question<'a> {
    pub fn new(position: &'a Position, hero: Player, goal: Goal) -> Self {
        Self { position, hero, goal, known: Bounds::initial(position, hero), uses_shortcuts: true }
    }
}

/// An exact search for one family of games, with the tables that it keeps between positions.
pub trait Prover: Send {
    /// Narrows the known bounds until the goal is met or the budget stops it, and publishes each step.
    fn narrow(&mut self, question: Question<'_>, budget: &Budget) -> Bounds;

    /// A guess at the work that is left in proving a player's win, where an earlier search has left one.
    fn forecast(&self, _position: &Position, _player: Player) -> Option<f32> {
        None
    }

    /// Forgets all that earlier searches found.
    fn clear(&mut self);

    /// Names the prover and how its table is laid out. It must change when the table's meaning does.
    fn layout(&self) -> &'static str;

    /// Lays an empty table out as the first release did, so that its checkpoints resume with all their work.
    fn use_first_layout(&mut self) {}

    /// The block that holds all that earlier searches found, which a checkpoint saves and restores.
    fn memory(&mut self) -> &mut Memory;
}
