//! The rules and their notation. [`Position`] is the reference that every faster board is tested against.

mod game_string;
mod ids;
mod lines;
mod notation;
mod position;
mod rules;
mod setup;
pub(crate) mod symmetry;
#[cfg(test)]
mod tests;
mod typing;

pub use ids::{Cell, Move, Player};
pub use notation::Numbering;
pub use position::{Position, Status};
pub use rules::Rules;
