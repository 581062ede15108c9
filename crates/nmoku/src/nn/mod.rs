//! Learned weights: their one file format, and inference. Those who use a network choose its features.
//!
//! No step depends on the processor, so every machine gets the same numbers.

mod layers;
mod ledger;
mod table;
pub(crate) mod value;
mod weights;

pub use layers::{Linear, Row};
pub(crate) use table::{RowTable, row_tables};
pub(crate) use weights::{Misfit, Weights, built_in};
