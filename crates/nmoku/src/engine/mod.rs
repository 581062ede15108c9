//! The computer player: moves at eight levels, analysis of a position, and review of a game.

pub(crate) mod alphabeta;
mod analysis;
pub(crate) mod level;
mod mcts;
pub(crate) mod models;
mod player;
mod proof;
mod ranker;
pub(crate) mod ranking;
mod review;
#[cfg(test)]
mod tests;

pub use analysis::{Analysis, Estimate, MoveAnalysis};
pub use level::Level;
pub use player::Engine;
pub use review::{Review, ReviewedMove};
