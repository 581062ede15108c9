//! The computer player: moves at eight levels, analysis of a position, and review of a game.
//!
//! ```
//! use nmoku::engine::{Engine, Level};
//! use nmoku::{Controls, Position, Rules};
//!
//! let rules: Rules = "connect4".parse()?;
//! let mut engine = Engine::new(&rules, Controls::new().seed(1));
//! let action = engine.best_move(&Position::parse(&rules, "121212")?, Level::MAX)?;
//! assert_eq!(rules.format_move(action), "1");
//! # Ok::<(), nmoku::Error>(())
//! ```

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
