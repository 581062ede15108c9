//! The computer player: moves at eight levels, analysis of a position, and review of a game.

pub(crate) mod alphabeta;
mod analysis;
mod clock;
pub(crate) mod level;
mod mcts;
pub(crate) mod models;
mod opening;
mod player;
mod proof;
mod ranker;
pub(crate) mod ranking;
mod review;
#[cfg(test)]
mod tests;

pub use analysis::{Analysis, Estimate, MoveAnalysis};
pub(crate) use clock::usual_time;
pub use level::Level;
pub use player::Engine;
pub use review::{Review, ReviewedMove};
