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

#![cfg_attr(
    feature = "training",
    allow(missing_docs, private_interfaces, private_bounds, clippy::new_without_default)
)]

mod board;
pub mod engine;
mod error;
mod game;
#[cfg(feature = "training")]
#[doc(hidden)]
pub mod internals;
mod nn;
mod platform;
pub mod record;
mod search;
pub mod simulation;
mod solve;
pub mod table;
#[cfg(test)]
mod testing;

pub use error::{Error, ErrorKind};
pub use game::{Cell, Move, Numbering, Player, Position, Rules, RulesBuilder, Status};
pub use nmoku_messages::Language;
pub use search::{Cancel, Controls, Progress};
pub use solve::{Outcome, Solution, Solver, Value};
