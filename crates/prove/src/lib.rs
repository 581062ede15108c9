//! Grows a proof in an SQLite file, and estimates what one would cost. `docs/proofs.md` describes the method.
//!
//! Nothing here is trusted: what it writes is checked by `nmoku::proving::Proof`, which shares no code with it.

mod estimate;
mod export;
mod fault;
mod graph;
mod growth;
mod numbers;
mod parts;
mod store;
#[cfg(test)]
mod tests;
mod transpositions;

pub use estimate::{Estimate, estimate};
pub use growth::{Growth, Report, add_parts, finished, prove};
