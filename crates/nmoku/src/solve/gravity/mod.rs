//! Exact search for two players on gravity boards of up to 16 columns: Connect Four, Score Four and their kin.

mod abdada;
mod children;
mod claimeven;
mod history;
mod line_counts;
mod linear_policy;
mod network;
mod online_policy;
mod order;
mod pairing;
mod prover;
mod search;
#[cfg(test)]
mod tests;
#[cfg(feature = "training")]
pub(crate) mod train;
mod windows;

use self::prover::GravityProver;
use super::prover::Prover;
use crate::Rules;
use crate::search::Cpu;

/// The prover for this game, if it is one of this family.
pub(super) fn prover(rules: &Rules, memory: usize) -> Option<Box<dyn Prover>> {
    match GravityProver::<u64>::new(rules, Cpu::best(), memory) {
        Some(four_in_a_row) => Some(Box::new(four_in_a_row)),
        None => Some(Box::new(GravityProver::<u128>::new(rules, Cpu::best(), memory)?)),
    }
}
