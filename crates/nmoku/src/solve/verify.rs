//! Checks a proof: its strategies by walking them, and its leaves by solving them again, with no book.

use std::collections::HashSet;

use nmoku_messages::message;

use super::Solver;
use crate::game::Orientations;
use crate::proof::{Counts, Node, Proof};
use crate::search::Budget;
use crate::{Controls, Error};

/// How the leaves are checked.
#[derive(Clone, Copy, Debug)]
pub struct Check {
    /// Only so many, drawn at random.
    pub sample: Option<u64>,
    /// As [`Solver::set_shortcuts`].
    pub uses_shortcuts: bool,
}

/// What a check did and found.
#[derive(Clone, Debug, Default)]
pub struct Verification {
    /// The proof's size, if its strategies passed.
    pub counts: Option<Counts>,
    /// The leaves that were solved and agreed.
    pub checked: u64,
    /// The nodes of them all.
    pub nodes: u64,
    /// The nodes of the dearest.
    pub most_nodes: u64,
    /// The first fault, or else the limit that came before the end.
    pub failure: Option<Error>,
}

impl Proof {
    /// Checks the proof. The limits are for the whole check. `update` is called after each leaf.
    pub fn verify(
        &self,
        check: Check,
        controls: &Controls,
        update: &mut dyn FnMut(&Verification),
    ) -> Verification {
        let counts = match self.check_strategies() {
            Ok(counts) => counts,
            Err(fault) => return Verification { failure: Some(fault), ..Verification::default() },
        };
        let (leaves, mut found) =
            (counts.leaves as usize, Verification { counts: Some(counts), ..Verification::default() });
        let sample = check.sample.filter(|&sample| sample < counts.leaves).map(|sample| {
            let places = rand::seq::index::sample(&mut controls.rng(), leaves, sample as usize);
            places.into_iter().collect::<HashSet<_>>()
        });
        let (mut solver, budget) =
            (Solver::new(self.position.rules(), controls.clone()), Budget::start(controls));
        solver.set_book(false);
        solver.set_shortcuts(check.uses_shortcuts);
        let mut is_drawn = (0..).map(|place| sample.as_ref().is_none_or(|sample| sample.contains(&place)));
        // Not every prover knows a leaf's images, and one leaf may take seconds.
        let (orientations, mut solved) = (Orientations::new(self.position.rules()), HashSet::new());
        let walked = self.walk(&mut |position, claim, node| {
            if node != Node::Leaf || is_drawn.next() == Some(false) {
                return Ok(());
            }
            let is_known = !solved.insert((claim.player, claim.wins, orientations.of(position).0));
            let wins = if is_known { Some(claim.wins) } else { solver.wins(position, claim.player, &budget) };
            (found.most_nodes, found.nodes) =
                (found.most_nodes.max(budget.nodes() - found.nodes), budget.nodes());
            match wins {
                None => return Err(message!("proof-check-stopped")),
                Some(wins) if wins != claim.wins => return Err(message!("proof-false-leaf")),
                Some(_) => found.checked += 1,
            }
            update(&found);
            Ok(())
        });
        Verification { failure: walked.err(), ..found }
    }
}
