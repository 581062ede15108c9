//! Enforces [`Controls`] during one search, across its threads.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::{Cancel, Controls, Progress};

const REPORT_INTERVAL: Duration = Duration::from_millis(100);

/// A search ran into a limit or was cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stopped;

/// The clock and the node count of one search.
pub(crate) struct Budget {
    controls: Controls,
    started: Instant,
    nodes: AtomicU64,
    stopped: AtomicBool,
    /// When to stop early, though the search may go on afterwards.
    pause: Option<Duration>,
    last_report: Mutex<Progress>,
}

impl Budget {
    pub fn start(controls: &Controls) -> Self {
        Self {
            controls: controls.clone(),
            started: Instant::now(),
            nodes: AtomicU64::new(0),
            stopped: AtomicBool::new(false),
            pause: None,
            last_report: Mutex::new(Progress { nodes: 0, elapsed: Duration::ZERO, bounds: None }),
        }
    }

    pub fn controls(&self) -> &Controls {
        &self.controls
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The time until the search must end: none once it is cancelled, and the most there is if it has no clock.
    pub fn time_left(&self) -> Duration {
        match self.controls.time {
            _ if self.controls.cancel.as_ref().is_some_and(Cancel::is_cancelled) => Duration::ZERO,
            Some(time) => time.saturating_sub(self.elapsed()),
            None => Duration::MAX,
        }
    }

    /// Counts work, reads the clock, and reports progress when that is due.
    pub fn spend(&self, nodes: u64) -> Result<(), Stopped> {
        let nodes = self.nodes.fetch_add(nodes, Relaxed) + nodes;
        let elapsed = self.elapsed();
        if let Some(hook) = &self.controls.progress
            && let Ok(mut report) = self.last_report.try_lock()
            && elapsed >= report.elapsed + REPORT_INTERVAL
        {
            (report.nodes, report.elapsed) = (nodes, elapsed);
            hook(&report);
        }
        if [self.controls.time, self.pause].into_iter().flatten().any(|time| elapsed >= time)
            || self.controls.nodes.is_some_and(|limit| nodes >= limit)
            || self.controls.cancel.as_ref().is_some_and(Cancel::is_cancelled)
        {
            self.stopped.store(true, Relaxed);
        }
        if self.is_stopped() { Err(Stopped) } else { Ok(()) }
    }

    /// Lifts any pause and sets the next. Fails if a real limit has been reached.
    pub fn run_for(&mut self, time: Duration) -> Result<(), Stopped> {
        (self.pause, self.stopped) = (None, AtomicBool::new(false));
        self.spend(0)?;
        self.pause = Some(self.elapsed() + time);
        Ok(())
    }

    /// Whether a limit was reached when the budget was last consulted.
    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    /// Sets the proven range of scores that progress reports carry.
    pub fn publish_bounds(&self, low: i32, high: i32) {
        if let Ok(mut report) = self.last_report.lock() {
            report.bounds = Some((low, high));
        }
    }
}
