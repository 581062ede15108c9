//! Exact search for two players on boards without gravity, where an extra stone never harms its owner.
//!
//! Every question is whether one side, the attacker, can complete a line within so many moves.
//! `docs/solver-placement.md` describes the methods.

mod adviser;
mod draws;
mod forced_win;
mod frame;
mod guided;
mod keys;
mod moves;
mod proof;
mod prover;
mod sequences;
#[cfg(test)]
mod tests;
mod verdicts;
mod zones;

pub(crate) use forced_win::forcing_move;
pub(crate) use prover::{PATH, prover};
