//! Every search here is limited by nodes, so that no result depends on the machine's speed.

mod duty;
mod endgame;
mod judgement;
mod models;
mod play;
mod variants;

use super::Engine;
use crate::{Controls, Rules};

fn controls(nodes: u64, seed: u64) -> Controls {
    Controls::new().nodes(nodes).seed(seed).threads(1).memory_mib(4)
}

fn engine(rules: &Rules, nodes: u64, seed: u64) -> Engine {
    Engine::new(rules, controls(nodes, seed))
}
