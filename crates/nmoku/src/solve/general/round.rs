//! A search runs in rounds. Between two of them its table can grow and its question can change.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};

use super::table::Key;
use crate::search::{Budget, Stopped};

/// Rounds shorter than this many nodes, or table updates, are not worth starting threads for. Tests want threads.
const SHORTEST_SHARED: (u64, u64) = if cfg!(test) { (0, 0) } else { (20_000, 1_000) };
const CLAIM_SLOTS: usize = 1 << 12;

/// One round's limits.
pub(in crate::solve) struct Round<'a> {
    pub budget: &'a Budget,
    /// The nodes that each thread may search.
    pub nodes: u64,
    /// The table updates that all threads together may make.
    pub updates: u64,
    /// How many nodes pass between looks at the clock.
    pub batch: u64,
    pub most_threads: usize,
}

/// One thread's part in a round.
pub(in crate::solve) struct Pace<'a> {
    round: &'a Round<'a>,
    ended: &'a AtomicBool,
    /// How many threads are inside each position, by its hash. Empty when there is one thread.
    claims: &'a [AtomicU8],
    nodes: u64,
    reported: u64,
    updates_left: u64,
}

impl Round<'_> {
    /// Runs a search on every thread, until one of them has an answer or reaches a limit.
    pub fn run<T: Send + Sync>(&self, search: impl Fn(&mut Pace<'_>) -> Option<T> + Sync) -> Option<T> {
        let is_long = self.nodes >= SHORTEST_SHARED.0 && self.updates >= SHORTEST_SHARED.1;
        let threads = if is_long { self.budget.controls().thread_count().min(self.most_threads) } else { 1 };
        let slots = if threads > 1 { CLAIM_SLOTS } else { 0 };
        let claims: Vec<AtomicU8> = (0..slots).map(|_| AtomicU8::new(0)).collect();
        let (ended, answer) = (AtomicBool::new(false), OnceLock::new());
        let work = || {
            let updates_left = self.updates.div_ceil(threads as u64);
            let mut pace =
                Pace { round: self, ended: &ended, claims: &claims, nodes: 0, reported: 0, updates_left };
            if let Some(found) = search(&mut pace) {
                answer.get_or_init(|| found);
            }
            ended.store(true, Relaxed);
            let _ = pace.report();
        };
        std::thread::scope(|scope| {
            for _ in 1..threads {
                // If the system refuses a thread, the others do its share.
                if ended.load(Relaxed) || std::thread::Builder::new().spawn_scoped(scope, work).is_err() {
                    break;
                }
            }
            work();
        });
        answer.into_inner()
    }
}

impl Pace<'_> {
    /// Runs a search on this thread alone, which only the budget ends.
    pub fn alone<T>(budget: &Budget, batch: u64, search: impl FnOnce(&mut Pace<'_>) -> T) -> T {
        let round = Round { budget, nodes: u64::MAX, updates: u64::MAX, batch, most_threads: 1 };
        let ended = AtomicBool::new(false);
        let mut pace =
            Pace { round: &round, ended: &ended, claims: &[], nodes: 0, reported: 0, updates_left: u64::MAX };
        let result = search(&mut pace);
        let _ = pace.report();
        result
    }

    /// Counts a node. It fails only when the budget is spent.
    #[inline]
    pub fn tick(&mut self) -> Result<(), Stopped> {
        self.nodes += 1;
        if self.nodes - self.reported < self.round.batch { Ok(()) } else { self.report() }
    }

    fn report(&mut self) -> Result<(), Stopped> {
        let fresh = self.nodes - std::mem::replace(&mut self.reported, self.nodes);
        self.round.budget.spend(fresh).inspect_err(|_| self.ended.store(true, Relaxed))
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub fn count_update(&mut self) {
        self.updates_left = self.updates_left.saturating_sub(1);
    }

    /// Whether the search should store what it has and return.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.nodes >= self.round.nodes || self.updates_left == 0 || self.ended.load(Relaxed)
    }

    pub fn is_shared(&self) -> bool {
        !self.claims.is_empty()
    }

    fn slot(&self, key: Key) -> Option<&AtomicU8> {
        self.is_shared().then(|| &self.claims[key.hash() as usize % CLAIM_SLOTS])
    }

    /// About how many threads are searching a position. It only guides the choice of work.
    pub fn claims_on(&self, key: Key) -> u8 {
        self.slot(key).map_or(0, |slot| slot.load(Relaxed))
    }

    pub fn claim(&self, key: Key) {
        self.slot(key).map(|slot| slot.fetch_add(1, Relaxed));
    }

    pub fn release(&self, key: Key) {
        self.slot(key).map(|slot| slot.fetch_sub(1, Relaxed));
    }
}
