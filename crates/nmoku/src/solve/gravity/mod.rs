//! Exact search for two players on gravity boards of up to 16 columns: Connect Four, Score Four and their kin.

mod children;
mod cpu;
mod follow_up;
mod grid;
mod habits;
mod lanes;
mod learner;
mod network;
mod order;
mod prover;
mod ray;
mod scorecard;
mod search;
mod stall;
mod table;
mod team;
#[cfg(test)]
mod tests;
#[cfg(feature = "training")]
pub(crate) mod train;
mod windows;
mod worths;

use self::cpu::Kernel;
use self::prover::GravityProver;
use super::Prover;
use crate::Rules;

/// The prover for this game, if it is one of this family.
pub(super) fn prover(rules: &Rules, memory: usize) -> Option<Box<dyn Prover>> {
    if rules.k() == 4 && rules.cell_count() <= 64 {
        Some(Box::new(GravityProver::new(rules, Kernel::four_in_a_row().pop()?, memory)?))
    } else {
        Some(Box::new(GravityProver::new(rules, Kernel::any_length(), memory)?))
    }
}

/// The score of a win that leaves this many cells empty, or 0 if the board fills up before it.
#[inline(always)]
fn win_score(empty_at_end: i32) -> i32 {
    (empty_at_end + 2).max(0) >> 1
}
