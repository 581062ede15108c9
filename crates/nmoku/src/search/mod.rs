//! What every search shares: the controls that callers set, and the budget that enforces them.

mod budget;
mod controls;
mod memory;

pub(crate) use budget::{Budget, Stopped};
pub use controls::{Cancel, Controls, Progress};
pub(crate) use memory::{Memory, prefetch};
