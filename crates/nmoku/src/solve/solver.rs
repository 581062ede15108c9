//! The public face of exact search.

use std::fmt;
use std::path::Path;

use super::checkpoint::Checkpoint;
use super::prover::{Prover, Question};
use super::{general, gravity, placement};
use crate::proof::Claim;
use crate::search::{Bounds, Budget, Goal};
use crate::{Book, Controls, Error, Move, Player, Position, Rules};

/// Finds exact values in one game, and keeps what it learns for the next position.
///
/// ```
/// # use nmoku::{Controls, Position, Solver};
/// let position = Position::parse(&"4x4,k=3".parse()?, "")?;
/// let mut solver = Solver::new(position.rules(), Controls::new().threads(1).memory_mib(16));
/// solver.set_weak(true);
/// assert_eq!(solver.solve(&position)?.value().outcome(), nmoku::Outcome::Win);
/// # Ok::<(), nmoku::Error>(())
/// ```
pub struct Solver {
    pub(super) rules: Rules,
    pub(super) controls: Controls,
    pub(super) goal: Goal,
    pub(super) gives_lines: bool,
    uses_book: bool,
    uses_shortcuts: bool,
    prover: Box<dyn Prover>,
    checkpoint: Option<Checkpoint>,
}

impl Solver {
    /// A solver for a game. The limits in `controls` apply to each call anew.
    pub fn new(rules: &Rules, controls: Controls) -> Self {
        let prover = prover_for(rules, controls.memory_bytes());
        Self {
            rules: rules.clone(),
            controls,
            goal: Goal::Score,
            gives_lines: false,
            uses_book: true,
            uses_shortcuts: true,
            prover,
            checkpoint: None,
        }
    }

    /// Changes the controls of later calls. The tables keep the size they were made with.
    pub fn set_controls(&mut self, controls: Controls) {
        self.controls = controls;
    }

    /// Whether to stop at win, draw or loss, which is quicker than the exact score. Off by default.
    pub fn set_weak(&mut self, weak: bool) {
        self.goal = if weak { Goal::Outcome } else { Goal::Score };
    }

    /// Whether to follow each proven value to the end of the game: see [`Solution::line`](crate::Solution::line).
    ///
    /// Off by default. The lines may take half as long again as the time limit.
    pub fn set_lines(&mut self, gives_lines: bool) {
        self.gives_lines = gives_lines;
    }

    /// Whether to use books: the built-in one, in games that have one, and those of the controls. On by default.
    pub fn set_book(&mut self, uses_book: bool) {
        self.uses_book = uses_book;
    }

    /// Whether to use the book and the arguments from pairing, parity and potential. On by default.
    ///
    /// Without them a solve is far slower, and a check on them. Turning them off forgets what earlier calls
    /// found, but a checkpoint that is set afterwards is trusted.
    pub fn set_shortcuts(&mut self, uses_shortcuts: bool) {
        if self.uses_shortcuts && !uses_shortcuts {
            self.clear();
        }
        self.uses_shortcuts = uses_shortcuts;
    }

    /// Resumes from this file if it exists, and saves to it during every later solve or analysis.
    ///
    /// A file that is damaged, is for another game or needs more memory than the controls allow is
    /// refused and left as it is.
    pub fn set_checkpoint(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        let (checkpoint, prover) =
            Checkpoint::open(path.as_ref(), &self.rules, self.controls.memory_bytes(), prover_for)?;
        (self.checkpoint, self.prover) = (Some(checkpoint), prover);
        Ok(())
    }

    pub(super) fn has_checkpoint(&self) -> bool {
        self.checkpoint.is_some()
    }

    /// Forgets all that earlier calls found.
    pub fn clear(&mut self) {
        self.prover.clear();
    }

    /// [`Solver::bounds`], with pauses to save the checkpoint if there is one.
    pub(super) fn saved_bounds(
        &mut self,
        position: &Position,
        hero: Player,
        goal: Goal,
        budget: &mut Budget,
    ) -> Result<Bounds, Error> {
        let mover = position.next_player();
        if self.rules.player_count() == 2 && hero != mover {
            return Ok(self.saved_bounds(position, mover, goal, budget)?.negated());
        }
        let question = self.question(position, hero, goal, budget);
        match &mut self.checkpoint {
            None => Ok(self.answer(question, budget)),
            Some(checkpoint) => checkpoint.narrow(&mut *self.prover, question, budget),
        }
    }

    /// Asks only whether a player's score reaches a target. The bounds settle that, unless the budget ends first.
    pub(crate) fn probe(
        &mut self,
        position: &Position,
        hero: Player,
        target: i32,
        budget: &Budget,
    ) -> Bounds {
        let mover = position.next_player();
        if self.rules.player_count() == 2 && hero != mover {
            return self.probe(position, mover, 1 - target, budget).negated();
        }
        let question = self.question(position, hero, Goal::Score, budget);
        let known = question.known;
        if known.settles(target).is_some() || budget.is_out() {
            return known;
        }
        let window = Bounds { low: target - 1, high: target };
        match self.prover.narrow(Question { known: window, ..question }, budget) {
            Bounds { low, .. } if low >= target => Bounds { low: low.min(known.high), ..known },
            Bounds { high, .. } if high < target => Bounds { high: high.max(known.low), ..known },
            _ => known,
        }
    }

    /// Whether a player can force a win, if the budget is enough to tell.
    pub(crate) fn wins(&mut self, position: &Position, player: Player, budget: &Budget) -> Option<bool> {
        self.probe(position, player, 1, budget).settles(1).map(|score| score >= 1)
    }

    /// As [`Prover::forecast`].
    pub(crate) fn forecast(&self, position: &Position, player: Player) -> Option<f32> {
        self.prover.forecast(position, player)
    }

    /// One of these moves after which a claim still holds. It is quick if the claim was just shown to hold,
    /// for the table then has the answer after one of them.
    pub(crate) fn move_that_keeps(
        &mut self,
        claim: Claim,
        position: &Position,
        moves: &[Move],
        budget: &Budget,
    ) -> Option<Move> {
        let mut position = position.clone();
        for nodes in (6..48).map(|power| 1 << power).take_while(|_| !budget.is_out()) {
            for &action in moves {
                position.play(action).ok()?;
                let wins = budget.share(1.0, Some(nodes), |part| self.wins(&position, claim.player, part));
                position.undo();
                if wins == Some(claim.wins) {
                    return Some(action);
                }
            }
        }
        None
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
        self.answer(self.question(position, hero, goal, budget), budget)
    }

    /// A question, with what the books know.
    fn question<'a>(
        &self,
        position: &'a Position,
        hero: Player,
        goal: Goal,
        budget: &Budget,
    ) -> Question<'a> {
        let mut question =
            Question { uses_shortcuts: self.uses_shortcuts, ..Question::new(position, hero, goal) };
        if self.uses_book && self.uses_shortcuts && !position.is_over() {
            let books = Book::all(&budget.controls().books, &self.rules);
            question.known = books.fold(question.known, |known, book| known.with_book(book, position, hero));
        }
        question
    }

    fn answer(&mut self, question: Question<'_>, budget: &Budget) -> Bounds {
        budget.publish(question.position.rules(), question.known);
        if question.goal.is_met(question.known) || budget.is_out() {
            return question.known;
        }
        self.prover.narrow(question, budget).meet(question.known)
    }
}

/// The best prover for a game, with tables of at most `memory` bytes.
pub(super) fn prover_for(rules: &Rules, memory: usize) -> Box<dyn Prover> {
    gravity::prover(rules, memory)
        .or_else(|| placement::prover(rules, memory))
        .unwrap_or_else(|| general::prover(rules, memory))
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("rules", &self.rules)
            .field("controls", &self.controls)
            .finish_non_exhaustive()
    }
}
