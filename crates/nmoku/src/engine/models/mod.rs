//! Boards as the engine sees them: with their threats at hand, and described by features for a network.

mod cube;
mod five;
mod lines;
mod model;
mod turns;

pub use cube::Cube;
pub use five::Five;
pub(crate) use model::Pruning;
pub use model::{Model, Situation};
pub use turns::Turns;
