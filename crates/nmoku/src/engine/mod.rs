//! The computer player: moves at eight levels, analysis of a position, review of a game, and puzzles.

pub(crate) mod alphabeta;
mod analysis;
mod analyzer;
mod booked;
mod clock;
mod duty;
pub(crate) mod endgame;
pub(crate) mod examiner;
pub(crate) mod level;
pub(crate) mod mcts;
pub(crate) mod models;
mod opening;
mod player;
mod playout;
mod proof;
mod puzzles;
pub(crate) mod ranker;
pub(crate) mod ranking;
mod review;
#[cfg(test)]
mod tests;

pub use analysis::{Analysis, Estimate, MoveAnalysis};
pub(crate) use clock::usual_time;
pub use level::Level;
pub use player::Engine;
pub use puzzles::{Puzzle, Puzzles};
pub use review::{Remark, Review, ReviewedMove};
