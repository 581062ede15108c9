//! A game in progress: seats, turns, clocks, opening rules, undo and resignation, for every front end alike.
//!
//! A [`Table`] does nothing by itself. Its owner asks whose turn it is, gets that seat's move, tells the table
//! how long that took and plays it.
//!
//! ```
//! use nmoku::table::{Seat, Table};
//! use nmoku::{Move, Position};
//!
//! let mut table = Table::new(Position::new(&"connect4".parse()?), vec![Seat::Human, Seat::Random])?;
//! table.play(Move::new(3))?;
//! table.play(table.random_move().unwrap())?;
//! assert_eq!(table.undo(), 2);
//! # Ok::<(), nmoku::Error>(())
//! ```

mod computer;
mod seat;
mod state;
#[cfg(test)]
mod tests;
mod turns;
mod undo;

pub use seat::Seat;
pub use state::{Step, Table};

pub use crate::record::clock::{Clock, TimeControl};
pub use crate::record::opening::{Choice, Opening, Stage};
