//! Shares the work between the questions that could narrow a position's bounds.
//!
//! Nobody knows beforehand which is the easy one, so they take turns in rounds of growing length.

use super::prover::Question;
use crate::search::{Bounds, Budget};

pub(super) const SHORTEST_ROUND: u64 = 1000;
const LANES: usize = 10;

/// A task that a prover could work on.
pub(super) struct Offer<T> {
    pub task: T,
    /// Tasks that follow each other as the bounds narrow have one lane, and one account of work.
    pub lane: usize,
    pub share: u64,
}

/// What a round showed, if it was long enough to show anything.
pub(super) enum Finding {
    /// Bounds on the hero's score.
    Proven(Bounds),
    /// The task's method cannot settle its question.
    Exhausted,
}

/// Narrows bounds until the goal is met or the budget is spent. `attempt` runs one round of so many nodes.
pub(super) fn take_turns<T: Copy + PartialEq>(
    question: Question<'_>,
    budget: &Budget,
    offers: impl Fn(Bounds) -> Vec<Offer<T>>,
    mut attempt: impl FnMut(T, u64) -> Option<Finding>,
) -> Bounds {
    let mut bounds = question.known;
    let (mut spent, mut exhausted) = ([0; LANES], [None; LANES]);
    while !question.goal.is_met(bounds) && !budget.is_out() {
        let open = offers(bounds).into_iter().filter(|offer| exhausted[offer.lane] != Some(offer.task));
        let Some(Offer { task, lane, .. }) = open.min_by_key(|offer| spent[offer.lane] / offer.share) else {
            break;
        };
        let before = budget.nodes();
        match attempt(task, SHORTEST_ROUND.max(spent[lane] / 3)) {
            Some(Finding::Proven(found)) => bounds = bounds.meet(found),
            Some(Finding::Exhausted) => exhausted[lane] = Some(task),
            None => {}
        }
        spent[lane] += (budget.nodes() - before).max(1);
        budget.publish(question.position.rules(), bounds);
    }
    bounds
}
