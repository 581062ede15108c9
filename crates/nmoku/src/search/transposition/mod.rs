//! Transposition tables: buckets in one block of [`Memory`](super::Memory), where the entry that is worth least goes.
//!
//! | table | an entry holds | bytes | a false hit |
//! | --- | --- | --- | --- |
//! | [`BoundsTable`] | two bounds of 7 bits | 8 or 21 | never |
//! | [`RecordTable`] | wide bounds, or proof numbers and a zone | 32 and up | never |
//! | [`EstimateTable`] | a score, a depth and a move | 8 | may happen |

mod bucket;
mod estimates;
mod proven;
mod records;

pub(crate) use estimates::Entry;
pub use estimates::EstimateTable;
pub(crate) use proven::{BoundsTable, Layout, Slot, UNKNOWN, View};
pub(crate) use records::{Key, Record, RecordTable};
