//! Shares the limits of one call among the searches that it makes.

use std::time::Duration;

use crate::search::Budget;
use crate::{Controls, Progress};

/// The limits of one call to the engine.
pub(super) struct Clock {
    whole: Budget,
}

impl Clock {
    pub fn start(controls: &Controls) -> Self {
        Self { whole: Budget::start(controls) }
    }

    pub fn controls(&self) -> &Controls {
        self.whole.controls()
    }

    pub fn nodes(&self) -> u64 {
        self.whole.nodes()
    }

    pub fn elapsed(&self) -> Duration {
        self.whole.elapsed()
    }

    pub fn is_out(&self) -> bool {
        self.whole.spend(0).is_err()
    }

    /// Runs a search on a share of the time and the nodes that are left, and on at most `nodes`.
    pub fn spend<T>(&self, share: f64, nodes: Option<u64>, search: impl FnOnce(&Budget) -> T) -> T {
        let (spent, elapsed) = (self.nodes(), self.elapsed());
        let mut controls = self.controls().clone();
        controls.time = controls.time.map(|time| {
            let left = time.saturating_sub(elapsed);
            Duration::try_from_secs_f64(left.as_secs_f64() * share).unwrap_or(left)
        });
        let allowed = controls.nodes.map(|limit| (limit.saturating_sub(spent) as f64 * share) as u64);
        controls.nodes = allowed.into_iter().chain(nodes).min();
        if let Some(hook) = controls.progress.take() {
            controls = controls.on_progress(move |part| {
                hook(&Progress { nodes: spent + part.nodes, elapsed: elapsed + part.elapsed, bounds: None });
            });
        }
        let part = Budget::start(&controls);
        let result = search(&part);
        // Whoever goes on asks `is_out`. At least one node, so that a loop of idle searches ends too.
        let _ = self.whole.spend(part.nodes().max(1));
        result
    }
}
