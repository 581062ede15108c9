//! The limits and hooks that every search takes.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rand::SeedableRng;

use crate::{Book, platform};

/// A generator whose stream for a seed is the same on every platform.
pub type Rng = rand_xoshiro::Xoshiro256PlusPlus;

/// Stops a search from another thread. Clones share one flag.
///
/// ```
/// let cancel = nmoku::Cancel::new();
/// let controls = nmoku::Controls::new().cancel(cancel.clone());
/// std::thread::spawn(move || cancel.cancel());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A handle that has not been cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes every search that holds this handle return soon with what it knows.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`Cancel::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// How far a search has come.
///
/// ```
/// let controls = nmoku::Controls::new().on_progress(|progress| eprintln!("{} nodes", progress.nodes));
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The work done: positions searched, or games played in a simulation.
    pub nodes: u64,
    /// The time since the search began.
    pub elapsed: Duration,
    /// In an exact search, the lowest and highest score that are still possible.
    pub bounds: Option<(i32, i32)>,
}

pub(super) type ProgressHook = Arc<dyn Fn(&Progress) + Send + Sync>;

/// The limits and hooks of a search. The default is no limit, on every core.
///
/// ```
/// use std::time::Duration;
///
/// let controls = nmoku::Controls::new().time(Duration::from_secs(2)).threads(1).memory_mib(64);
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Controls {
    pub(crate) time: Option<Duration>,
    pub(crate) nodes: Option<u64>,
    pub(crate) depth: Option<usize>,
    pub(crate) memory_mib: Option<usize>,
    pub(crate) threads: Option<usize>,
    pub(crate) seed: Option<u64>,
    pub(crate) cancel: Option<Cancel>,
    pub(crate) progress: Option<ProgressHook>,
    pub(crate) books: Vec<Book>,
}

impl Controls {
    /// The most threads that a search starts.
    pub const MAX_THREADS: usize = 1024;

    /// No limit, on every core.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops each search after this long.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Stops each search after about this many nodes.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Lets the engine look this many plies ahead, forced moves aside, and choose its move without the solver.
    ///
    /// It limits neither the solver nor the search for three players or more.
    pub fn depth(self, plies: usize) -> Self {
        Self { depth: Some(plies.max(1)), ..self }
    }

    /// Limits search tables to this many MiB.
    ///
    /// The default is what the game needs, up to 1,024 and a quarter of the machine's memory.
    pub fn memory_mib(self, memory_mib: usize) -> Self {
        Self { memory_mib: Some(memory_mib), ..self }
    }

    /// Searches on this many threads, from 1 to [`Controls::MAX_THREADS`].
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads.clamp(1, Self::MAX_THREADS)), ..self }
    }

    /// Makes random choices repeatable.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Stops when this handle is cancelled.
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    /// Calls a function about ten times a second during a search, from any of its threads.
    pub fn on_progress(self, hook: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(hook)), ..self }
    }

    /// Adds a book, from which the solver and level 8 answer in the game that it is for.
    pub fn book(mut self, book: Book) -> Self {
        self.books.push(book);
        self
    }

    pub(crate) fn thread_count(&self) -> usize {
        self.threads.unwrap_or_else(|| *platform::CORES)
    }

    /// Whether there is a limit of time or nodes.
    pub(crate) fn is_limited(&self) -> bool {
        self.time.is_some() || self.nodes.is_some()
    }

    /// The most bytes that search tables may take. A game that needs fewer takes fewer.
    pub(crate) fn memory_bytes(&self) -> usize {
        match self.memory_mib {
            Some(mib) => mib.saturating_mul(1 << 20).min(*platform::MEMORY),
            None => (*platform::MEMORY / 4).min(1 << 30),
        }
    }

    pub(crate) fn rng(&self) -> Rng {
        Rng::seed_from_u64(self.seed.unwrap_or_else(platform::random_seed))
    }
}

impl fmt::Debug for Controls {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Controls")
            .field("time", &self.time)
            .field("nodes", &self.nodes)
            .field("depth", &self.depth)
            .field("memory_mib", &self.memory_mib)
            .field("threads", &self.threads)
            .field("seed", &self.seed)
            .field("books", &self.books)
            .finish_non_exhaustive()
    }
}
