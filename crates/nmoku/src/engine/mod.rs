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

mod alphabeta;
mod analysis;
mod level;
mod mcts;
mod models;
mod player;
mod proof;
mod ranker;
mod ranking;
mod review;
#[cfg(test)]
mod tests;
#[cfg(feature = "training")]
pub(crate) mod training;

pub use analysis::{Analysis, Estimate, MoveAnalysis};
pub use level::Level;
pub use player::Engine;
pub use review::{Review, ReviewedMove};
