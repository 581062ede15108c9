//! A match: rounds of games in which every seat plays one opening from every place.

mod game;
mod journal;
mod mover;
mod openings;
mod plan;
mod runner;
mod standings;
mod statistics;

pub use game::Game;
pub use openings::Openings;
pub use plan::{Entrant, Plan};
pub use runner::{Contest, Event};
pub use standings::{Results, SeatStanding, Standings};
pub use statistics::{Score, Sprt, Verdict};
