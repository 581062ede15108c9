//! The public face of exact search.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use super::checkpoint::Checkpoint;
use super::{Bounds, Goal, Prover, Question, Value, book, placement, prover_for};
use crate::search::Budget;
use crate::{Controls, Error, Move, Player, Position, Rules};

/// The answer to one solve, and what it cost.
#[derive(Clone, Debug)]
pub struct Solution {
    value: Value,
    moves: Vec<(Move, Value)>,
    nodes: u64,
    elapsed: Duration,
}

impl Solution {
    /// The position's value for the player to move.
    pub fn value(&self) -> Value {
        self.value
    }

    /// After [`Solver::analyze`], each legal move and its value for the player who makes it.
    pub fn moves(&self) -> &[(Move, Value)] {
        &self.moves
    }

    /// How many positions were searched.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long the search took.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}

/// Finds exact values in one game, and keeps what it learns for the next position.
pub struct Solver {
    rules: Rules,
    controls: Controls,
    goal: Goal,
    uses_book: bool,
    prover: Box<dyn Prover>,
    checkpoint: Option<Checkpoint>,
}

impl Solver {
    /// A solver for a game. The limits in `controls` apply to each call anew.
    pub fn new(rules: &Rules, controls: Controls) -> Self {
        let prover = prover_for(rules, controls.memory_bytes());
        Self { rules: rules.clone(), controls, goal: Goal::Score, uses_book: true, prover, checkpoint: None }
    }

    /// Changes the controls of later calls. The tables keep the size they were made with.
    pub fn set_controls(&mut self, controls: Controls) {
        self.controls = controls;
    }

    /// Whether to stop at win, draw or loss, which is quicker than the exact score. Off by default.
    pub fn set_weak(&mut self, weak: bool) {
        self.goal = if weak { Goal::Outcome } else { Goal::Score };
    }

    /// Whether to use the opening book, in games that have one. On by default.
    pub fn set_book(&mut self, uses_book: bool) {
        self.uses_book = uses_book;
    }

    /// Resumes from this file if it exists, and saves to it during every later [`Solver::solve`].
    ///
    /// A file that is damaged, is for another game or needs more memory than the controls allow is
    /// refused and left as it is.
    pub fn set_checkpoint(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        let (checkpoint, prover) =
            Checkpoint::open(path.as_ref(), &self.rules, self.controls.memory_bytes())?;
        (self.checkpoint, self.prover) = (Some(checkpoint), prover);
        Ok(())
    }

    /// Forgets all that earlier calls found.
    pub fn clear(&mut self) {
        self.prover.clear();
    }

    /// The value of a position for the player to move. If a limit comes first, the bounds proven so far.
    pub fn solve(&mut self, position: &Position) -> Result<Solution, Error> {
        position.check_game(&self.rules)?;
        let mut budget = Budget::start(&self.controls);
        let hero = position.next_player();
        let bounds = match &mut self.checkpoint {
            None => self.bounds(position, hero, self.goal, &budget),
            Some(checkpoint) => {
                let known = known_bounds(position, hero, self.uses_book);
                let known = checkpoint.bounds(position).map_or(known, |saved| saved.meet(known));
                checkpoint.narrow(
                    &mut *self.prover,
                    Question { position, hero, goal: self.goal, known },
                    &mut budget,
                )?
            }
        };
        let value = Value::new(position, hero, bounds);
        Ok(Solution { value, moves: Vec::new(), nodes: budget.nodes(), elapsed: budget.elapsed() })
    }

    /// The value of every legal move, within one set of limits for all of them.
    pub fn analyze(&mut self, position: &Position) -> Result<Solution, Error> {
        if position.is_over() {
            return self.solve(position);
        }
        position.check_game(&self.rules)?;
        let budget = Budget::start(&self.controls);
        let hero = position.next_player();
        let mut child = position.clone();
        let mut best = Bounds::exactly(i32::MIN);
        let mut moves = Vec::new();
        for action in position.legal_moves() {
            child.play(action)?;
            let bounds = self.bounds(&child, hero, self.goal, &budget);
            child.undo();
            best = Bounds { low: best.low.max(bounds.low), high: best.high.max(bounds.high) };
            moves.push((action, Value::new(position, hero, bounds)));
        }
        Ok(Solution {
            value: Value::new(position, hero, best),
            moves,
            nodes: budget.nodes(),
            elapsed: budget.elapsed(),
        })
    }

    /// What can be proven of a player's score within a budget.
    pub(crate) fn bounds(
        &mut self,
        position: &Position,
        hero: Player,
        goal: Goal,
        budget: &Budget,
    ) -> Bounds {
        let mover = position.next_player();
        if self.rules.player_count() == 2 && hero != mover {
            return self.bounds(position, mover, goal, budget).negated();
        }
        let known = known_bounds(position, hero, self.uses_book);
        budget.publish_bounds(known.low, known.high);
        if goal.is_met(known) || budget.spend(0).is_err() {
            return known;
        }
        self.prover.narrow(Question { position, hero, goal, known }, budget).meet(known)
    }
}

/// What is known without search, for the player to move or for one of three players or more.
fn known_bounds(position: &Position, hero: Player, uses_book: bool) -> Bounds {
    let initial = Bounds::initial(position, hero);
    if !uses_book {
        initial
    } else if placement::is_book_win(position) {
        Bounds { low: initial.low.max(1), ..initial }
    } else {
        book::score(position).map_or(initial, Bounds::exactly)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("rules", &self.rules)
            .field("controls", &self.controls)
            .finish_non_exhaustive()
    }
}
