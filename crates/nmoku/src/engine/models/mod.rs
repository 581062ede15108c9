//! Boards as the engine sees them: with their threats at hand, and described by features for a network.

mod cube;
mod five;
mod lines;
mod model;

pub(crate) use cube::Cube;
pub(crate) use five::Five;
pub(crate) use model::{Model, Pruning, Situation};
