//! The path that one of several threads is on. Its claims are made only now and then, which leaves small
//! subtrees, and the shared cache lines, alone.

use crate::search::Worker;
use crate::search::transposition::{Slot, View};

#[derive(Default)]
pub(super) struct Path {
    /// The nodes being searched, from the root down, each with its target.
    nodes: Vec<(Slot, i32)>,
    claimed: usize,
}

impl Path {
    #[inline(always)]
    pub fn enter(&mut self, slot: Slot, target: i32) {
        self.nodes.push((slot, target));
    }

    #[inline(always)]
    pub fn leave(&mut self, worker: &Worker<'_>) {
        if let Some((slot, _)) = self.nodes.pop()
            && self.claimed > self.nodes.len()
        {
            self.claimed = self.nodes.len();
            worker.release(slot.hash());
        }
    }

    /// Claims the path, and says whether another thread has settled a node on it.
    pub fn is_overtaken(&mut self, worker: &Worker<'_>, table: View<'_>) -> bool {
        self.nodes[self.claimed..].iter().for_each(|(slot, _)| worker.claim(slot.hash()));
        self.claimed = self.nodes.len();
        self.nodes.iter().any(|&(slot, target)| table.probe(slot).settles(target).is_some())
    }
}
