//! n-in-a-row in any number of dimensions, for any number of players.
//!
//! ```
//! use nmoku::{Controls, Outcome, Position, Rules, Solver};
//!
//! let rules: Rules = "connect4".parse()?;
//! let position = Position::parse(&rules, "4455")?;
//! let value = Solver::new(&rules, Controls::new()).solve(&position)?.value();
//! assert_eq!((value.outcome(), value.score(), value.plies()), (Outcome::Win, Some(18), Some(3)));
//! # Ok::<(), nmoku::Error>(())
//! ```

mod board;
pub mod engine;
mod error;
mod game;
mod nn;
mod platform;
pub mod record;
mod search;
pub mod simulation;
mod solve;
pub mod table;
#[cfg(test)]
mod testing;
#[cfg(feature = "training")]
#[doc(hidden)]
pub mod training;

pub use error::{Error, ErrorKind};
pub use game::{Cell, Move, Numbering, Player, Position, Rules, RulesBuilder, Status};
pub use nmoku_messages::Language;
pub use search::{Cancel, Controls, Progress};
pub use solve::{Outcome, Solution, Solver, Value};
