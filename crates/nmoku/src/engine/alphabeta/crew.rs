//! What the threads of one search tell each other, apart from the table.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::board::region::Square;
use crate::search::{Budget, prefetch, scramble};

const CLAIMS_A_THREAD: usize = 512;
/// As many as stay in a core's cache.
const SCORES_A_THREAD: u64 = 1 << 15;

/// Every node reads this, so it has its cache lines to itself.
#[repr(align(128))]
pub struct Crew {
    is_halted: AtomicBool,
    /// The moves that are being searched. A claim that is lost or false only changes the order of the work.
    claims: Vec<AtomicU64>,
    /// Recent scores of the network, each under the upper bits of its key.
    scores: Vec<AtomicU64>,
}

/// A move that the other threads leave until last, for as long as this lives.
pub(super) struct Claim<'a>(Option<&'a AtomicU64>);

impl Crew {
    pub fn new(threads: usize, budget: &Budget) -> Self {
        let words = |count: usize| (0..count.next_power_of_two()).map(|_| AtomicU64::new(0)).collect();
        let scores = budget.controls().nodes.unwrap_or(u64::MAX).min(SCORES_A_THREAD * threads.min(4) as u64);
        Self {
            is_halted: false.into(),
            claims: if threads > 1 { words(threads * CLAIMS_A_THREAD) } else { Vec::new() },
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

    /// Claims a move from the position with this key, unless another thread has it.
    #[inline]
    pub(super) fn claim(&self, key: u64, square: Square) -> Option<Claim<'_>> {
        if self.claims.is_empty() {
            return Some(Claim(None));
        }
        let tag = key ^ scramble(!u64::from(square));
        let slot = &self.claims[tag as usize & (self.claims.len() - 1)];
        (slot.swap(tag, Relaxed) != tag).then(|| Claim(Some(slot)))
    }
}

impl Drop for Claim<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.inspect(|slot| slot.store(0, Relaxed));
    }
}
