//! Proofs of outcomes: what they hold, their file, and the check of their strategies. See `docs/proofs.md`.
//!
//! Nothing here searches, or knows a board but [`crate::Position`].

mod format;
mod strategy;
mod symmetries;
mod walk;

pub use strategy::{Claim, Proof, Step};
pub use walk::{Counts, Node};
