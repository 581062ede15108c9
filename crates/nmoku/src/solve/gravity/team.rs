//! Lets threads split one search rather than repeat it.
//!
//! Every thread starts at the root. Each marks the path it is on, and the others put marked moves last,
//! except a node's first move, which usually settles the node alone.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::table::{Slot, View};
use crate::search::Stopped;

const MARKS: usize = 1 << 12;

pub(super) struct Team {
    marks: Vec<AtomicU64>,
    is_done: AtomicBool,
}

impl Team {
    pub fn new() -> Self {
        Self { marks: (0..MARKS).map(|_| AtomicU64::new(0)).collect(), is_done: AtomicBool::new(false) }
    }

    pub fn member(&self) -> Member<'_> {
        Member { team: self, path: Vec::with_capacity(128), marked: 0, is_overtaken: false }
    }

    /// Makes every member stop soon.
    pub fn finish(&self) {
        self.is_done.store(true, Relaxed);
    }

    /// A position's mark and where it goes. A clash only changes the order of moves.
    #[inline(always)]
    fn mark(&self, slot: Slot) -> (&AtomicU64, u64) {
        let hash = (slot.key[0] ^ slot.key[1].rotate_left(32)).wrapping_mul(0xd6e8_feb8_6659_fd93);
        (&self.marks[(hash >> (64 - MARKS.ilog2())) as usize], hash | 1)
    }
}

/// One thread of a team.
pub(super) struct Member<'a> {
    team: &'a Team,
    /// The nodes being searched, from the root down, each with its target.
    path: Vec<(Slot, i32)>,
    marked: usize,
    /// Whether the search stopped only because another thread settled a node on its path.
    pub is_overtaken: bool,
}

impl Member<'_> {
    #[inline(always)]
    pub fn is_taken(&self, slot: Slot) -> bool {
        let (place, mark) = self.team.mark(slot);
        place.load(Relaxed) == mark
    }

    #[inline(always)]
    pub fn enter(&mut self, slot: Slot, target: i32) {
        self.path.push((slot, target));
    }

    #[inline(always)]
    pub fn leave(&mut self) {
        if let Some((slot, _)) = self.path.pop()
            && self.marked > self.path.len()
        {
            self.marked = self.path.len();
            self.team.mark(slot).0.store(0, Relaxed);
        }
    }

    /// Marks the path. Doing that only now and then leaves small subtrees, and the shared cache lines, alone.
    pub fn coordinate(&mut self, table: View<'_>) -> Result<(), Stopped> {
        for &(slot, _) in &self.path[self.marked..] {
            let (place, mark) = self.team.mark(slot);
            place.store(mark, Relaxed);
        }
        self.marked = self.path.len();
        let is_settled = |&(slot, target): &(Slot, i32)| {
            let known = table.probe(slot);
            known.low >= target || known.high < target
        };
        let is_done = self.team.is_done.load(Relaxed);
        self.is_overtaken = !is_done && self.path.iter().any(is_settled);
        if is_done || self.is_overtaken { Err(Stopped) } else { Ok(()) }
    }
}
