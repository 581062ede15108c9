//! Exact search for two players on gravity boards of up to 16 columns: Connect Four, Score Four and their kin.

mod abdada;
pub(crate) mod children;
#[cfg(feature = "training")]
pub(crate) mod choice;
mod claimeven;
mod dominance;
mod handicap;
mod handicap_odds;
mod history;
mod horizon;
mod keys;
pub(crate) mod network;
mod online_policy;
pub(crate) mod order;
mod pairing;
pub(crate) mod prover;
mod search;
mod split;
#[cfg(test)]
mod tests;
mod windows;

use self::prover::GravityProver;
use super::prover::Prover;
use crate::Rules;
use crate::search::Cpu;

/// The prover for this game, if it is one of this family.
pub(super) fn prover(rules: &Rules, memory: usize) -> Option<Box<dyn Prover>> {
    match GravityProver::<u64>::new(rules, Cpu::best(), memory) {
        Some(one_word) => Some(Box::new(one_word)),
        None => Some(Box::new(GravityProver::<u128>::new(rules, Cpu::best(), memory)?)),
    }
}
