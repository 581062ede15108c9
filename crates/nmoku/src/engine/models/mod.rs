//! Boards as the engine sees them: with their threats at hand, and described by features for a network.

mod cube;
mod five;
mod lines;
mod model;
pub(crate) mod party;
mod turns;

pub use cube::Cube;
pub use five::Five;
pub(super) use model::MAX_SQUARES;
pub use model::{Model, Pruning, Situation};
pub(super) use party::exp;
pub use party::{Party, Shares};
pub use turns::Turns;
