//! Exact search. [`Solver`] picks a prover by the game's traits and turns its bounds into values.

mod book;
mod checkpoint;
mod dovetail;
mod general;
pub(crate) mod gravity;
pub(crate) mod placement;
pub(crate) mod prover;
mod solver;
#[cfg(test)]
mod tests;
mod value;

pub use solver::{Solution, Solver};
pub use value::{Outcome, Value};
