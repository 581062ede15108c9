//! Exact search for two players on boards without gravity.

use super::Prover;
use crate::Rules;

/// The prover for this game, if it is one of this family.
pub(super) fn prover(_rules: &Rules, _memory: usize) -> Option<Box<dyn Prover>> {
    None
}
