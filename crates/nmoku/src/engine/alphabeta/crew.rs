//! What the threads of one search tell each other, apart from the table.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::board::region::Square;
use crate::search::{Budget, prefetch, scramble};

/// Each ply has its own row of tasks, so that the many small ones do not push out the large ones.
const ROWS: usize = 32;
const TASKS_A_THREAD: usize = 128;
/// A task's word is the upper bits of its tag, this flag, and 16 bits of its score or its reduction.
const DONE: u64 = 1 << 16;
const TAG: u64 = !0 << 17;
/// As many as stay in a core's cache.
const SCORES_A_THREAD: u64 = 1 << 15;

/// Every node reads this, so it has its cache lines to itself.
#[repr(align(128))]
pub struct Crew {
    is_halted: AtomicBool,
    /// The moves that are being searched, or lately were. One that is lost is only searched again.
    tasks: Vec<AtomicU64>,
    /// Recent scores of the network, each under the upper bits of its key.
    scores: Vec<AtomicU64>,
}

/// The search of one move, to one depth and in one window.
///
/// The table alone would not do. Each thread has its own history, so it would reduce the move by a little more or
/// less than the other did, and find what that one stored too shallow.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    slot: &'a AtomicU64,
    tag: u64,
}

impl Crew {
    pub fn new(threads: usize, budget: &Budget) -> Self {
        let words = |count: usize| (0..count.next_power_of_two()).map(|_| AtomicU64::new(0)).collect();
        let scores = budget.controls().nodes.unwrap_or(u64::MAX).min(SCORES_A_THREAD * threads.min(4) as u64);
        Self {
            is_halted: false.into(),
            tasks: if threads > 1 { words(ROWS * threads * TASKS_A_THREAD) } else { Vec::new() },
            scores: words(scores as usize),
        }
    }

    #[inline]
    fn score_slot(&self, key: u64) -> &AtomicU64 {
        &self.scores[key as usize & (self.scores.len() - 1)]
    }

    #[inline]
    pub(super) fn prefetch(&self, key: u64) {
        prefetch(self.score_slot(key));
    }

    #[inline]
    pub(super) fn score(&self, key: u64) -> Option<i32> {
        let known = self.score_slot(key).load(Relaxed);
        ((known ^ key) >> 16 == 0).then_some((known as i16).into())
    }

    #[inline]
    pub(super) fn keep_score(&self, key: u64, score: i32) {
        self.score_slot(key).store(key >> 16 << 16 | u64::from(score as u16), Relaxed);
    }

    pub(super) fn halt(&self) {
        self.is_halted.store(true, Relaxed);
    }

    #[inline]
    pub(super) fn is_halted(&self) -> bool {
        self.is_halted.load(Relaxed)
    }

    /// The task of a move from the position with this key, if there are threads to share it.
    #[inline]
    pub(super) fn task(&self, key: u64, ply: i32, square: Square, limits: [i32; 3]) -> Option<Task<'_>> {
        let width = NonZero::new(self.tasks.len() / ROWS)?.get();
        let terms =
            limits.iter().fold(u64::from(square), |terms, &limit| terms << 16 | u64::from(limit as u16));
        let tag = key ^ scramble(!terms);
        let slot = &self.tasks[ply as usize % ROWS * width + (tag as usize & (width - 1))];
        Some(Task { slot, tag: tag & TAG })
    }
}

impl Task<'_> {
    /// Takes the task on with this reduction. If a thread is already at it, returns that thread's.
    #[inline]
    pub fn begin(self, reduction: i32) -> Option<i32> {
        let word = self.slot.load(Relaxed);
        if word & TAG != self.tag {
            self.slot.store(self.tag | u64::from(reduction as u16), Relaxed);
        }
        (word & (TAG | DONE) == self.tag).then_some((word as i16).into())
    }

    #[inline]
    pub fn finish(self, score: i32) {
        self.slot.store(self.tag | DONE | u64::from(score as u16), Relaxed);
    }

    #[inline]
    pub fn score(self) -> Option<i32> {
        let word = self.slot.load(Relaxed);
        (word & (TAG | DONE) == self.tag | DONE).then_some((word as i16).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Controls;

    #[test]
    fn a_task_passes_on_its_reduction_and_then_its_score() {
        let budget = Budget::start(&Controls::new());
        let crew = Crew::new(2, &budget);
        let task = |ply, square, limits| crew.task(scramble(1), ply, square, limits).unwrap();
        let shared = task(0, 7, [8, -5, -4]);
        assert_eq!((shared.begin(3), shared.begin(5), shared.score()), (None, Some(3), None));
        // However many tasks lie below it.
        (0..5000).for_each(|square| task(1, square, [8, -5, -4]).finish(0));
        assert_eq!(shared.begin(5), Some(3));
        shared.finish(-29_990);
        assert_eq!((shared.begin(5), shared.score()), (None, Some(-29_990)));
        for (square, limits) in [(6, [8, -5, -4]), (7, [9, -5, -4]), (7, [8, -6, -4]), (7, [8, -5, 4])] {
            assert_eq!(task(0, square, limits).score(), None);
        }
        assert!(Crew::new(1, &budget).task(1, 0, 7, [8, -5, -4]).is_none());
    }
}
