//! Exact search for any rules, over the plain position.

use std::collections::HashMap;

use super::{Bounds, Prover, Question, win_score};
use crate::search::{Budget, Memory, Meter, Stopped};
use crate::{Move, Player, Position, Rules};

pub(super) fn prover(rules: &Rules, memory: usize) -> Box<dyn Prover> {
    Box::new(General {
        proven: HashMap::new(),
        capacity: memory / (rules.cell_count() + 128),
        memory: Memory::new(0),
    })
}

struct General {
    memory: Memory,
    proven: HashMap<(Vec<Option<Player>>, Player), Bounds>,
    capacity: usize,
}

impl General {
    /// Whether the hero can force a score of at least `target`.
    fn reaches(
        &mut self,
        position: &mut Position,
        hero: Player,
        target: i32,
        meter: &mut Meter,
    ) -> Result<bool, Stopped> {
        meter.tick()?;
        let key = (position.stones().to_vec(), hero);
        let mut bounds = self.proven.get(&key).copied().unwrap_or_else(|| Bounds::initial(position, hero));
        if bounds.low >= target || bounds.high < target {
            return Ok(bounds.low >= target);
        }
        let hero_moves = position.next_player() == hero;
        let mut reached = !hero_moves;
        for action in position.legal_moves().collect::<Vec<Move>>() {
            if position.play(action).is_ok() {
                reached = self.reaches(position, hero, target, meter)?;
                position.undo();
            }
            if reached == hero_moves {
                break;
            }
        }
        if reached {
            bounds.low = target
        } else {
            bounds.high = target - 1
        }
        if self.proven.len() >= self.capacity {
            self.proven.clear();
        }
        self.proven.insert(key, bounds);
        Ok(reached)
    }
}

impl Prover for General {
    fn narrow(&mut self, question: Question<'_>, budget: &Budget) -> Bounds {
        let mut bounds = question.known;
        let mut meter = budget.meter(64);
        while !question.goal.is_met(bounds) {
            // Short games first, for either side, so that the depth grows only as the proofs do.
            let target =
                if bounds.high >= (-bounds.low).max(win_score(0)) { bounds.high } else { bounds.low + 1 };
            match self.reaches(&mut question.position.clone(), question.hero, target, &mut meter) {
                Ok(true) => bounds.low = target,
                Ok(false) => bounds.high = target - 1,
                Err(Stopped) => break,
            }
            budget.publish_bounds(bounds.low, bounds.high);
        }
        bounds
    }

    fn memory(&mut self) -> &mut Memory {
        &mut self.memory
    }

    fn clear(&mut self) {
        self.proven.clear();
    }
}
