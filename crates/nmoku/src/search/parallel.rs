//! Threads: how they are started, and how they split one exact search rather than repeat it.
//!
//! In a round every thread starts at the root, over one table. Each claims the positions that it is in, and the
//! others put those last (ABDADA). Between two rounds the table can grow and the question can change.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};

use super::{Budget, Meter};

/// Rounds shorter than this many nodes, or table updates, are not worth starting threads for. Tests want threads.
const SHORTEST_SHARED: (u64, u64) = if cfg!(test) { (0, 0) } else { (20_000, 1_000) };
const CLAIM_BITS: u32 = 12;

/// Works on the first input on this thread, and on each other on a thread of its own.
///
/// The results keep that order. If the system refuses a thread, the rest are left out.
pub(crate) fn on_threads<I: Send, T: Send>(
    inputs: impl IntoIterator<Item = I>,
    work: impl Fn(I) -> T + Sync,
) -> Vec<T> {
    let (mut inputs, work) = (inputs.into_iter(), &work);
    std::thread::scope(|scope| {
        let own = inputs.next();
        let spawn = |input| std::thread::Builder::new().spawn_scoped(scope, move || work(input)).ok();
        let helpers: Vec<_> = inputs.map_while(spawn).collect();
        let joined = helpers.into_iter().map(|helper| helper.join());
        let joined = joined.map(|result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        own.map(work).into_iter().chain(joined).collect()
    })
}

/// One round's limits.
pub(crate) struct Round<'a> {
    pub budget: &'a Budget,
    /// The nodes that each thread may search.
    pub nodes: u64,
    /// The table updates that all threads together may make.
    pub updates: u64,
    /// How many nodes pass between looks at the clock.
    pub batch: u64,
}

/// One thread's part in a round.
pub(crate) struct Worker<'a> {
    pub meter: Meter<'a>,
    pub node_limit: u64,
    updates_left: u64,
    ended: &'a AtomicBool,
    /// How many threads are inside each position, by its hash. Empty when there is one thread.
    claims: &'a [AtomicU8],
}

impl Round<'_> {
    /// How many threads are worth starting.
    pub fn threads(&self) -> usize {
        let is_long = self.nodes >= SHORTEST_SHARED.0 && self.updates >= SHORTEST_SHARED.1;
        if is_long { self.budget.controls().thread_count() } else { 1 }
    }

    /// Runs a search on a thread for each input, until one of them has an answer or reaches a limit.
    pub fn run<I: Send, T: Send>(
        &self,
        inputs: impl ExactSizeIterator<Item = I>,
        search: impl Fn(I, Worker<'_>) -> Option<T> + Sync,
    ) -> Option<T> {
        let (threads, ended) = (inputs.len(), &AtomicBool::new(false));
        let claims = &Vec::from_iter((0..usize::from(threads > 1) << CLAIM_BITS).map(|_| AtomicU8::new(0)));
        let answers = on_threads(inputs.take_while(|_| !ended.load(Relaxed)), |input| {
            let (meter, updates_left) =
                (Meter::new(self.budget, self.batch), self.updates.div_ceil(threads as u64));
            let answer = search(input, Worker { meter, node_limit: self.nodes, updates_left, ended, claims });
            ended.store(true, Relaxed);
            answer
        });
        answers.into_iter().flatten().next()
    }
}

impl Worker<'_> {
    pub fn count_update(&mut self) {
        self.updates_left = self.updates_left.saturating_sub(1);
    }

    /// Whether the search should store what it has and return.
    #[inline]
    pub fn is_over(&self) -> bool {
        let is_spent = self.meter.nodes() >= self.node_limit || self.updates_left == 0;
        is_spent || self.meter.is_stopped() || self.ended.load(Relaxed)
    }

    #[inline]
    pub fn is_shared(&self) -> bool {
        !self.claims.is_empty()
    }

    #[inline]
    fn slot(&self, hash: u64) -> Option<&AtomicU8> {
        self.claims.get((hash >> (64 - CLAIM_BITS)) as usize)
    }

    /// About how many threads are searching a position. It only guides the choice of work.
    #[inline]
    pub fn claims_on(&self, hash: u64) -> u8 {
        self.slot(hash).map_or(0, |slot| slot.load(Relaxed))
    }

    #[inline]
    pub fn claim(&self, hash: u64) {
        self.slot(hash).map(|slot| slot.fetch_add(1, Relaxed));
    }

    #[inline]
    pub fn release(&self, hash: u64) {
        self.slot(hash).map(|slot| slot.fetch_sub(1, Relaxed));
    }
}
