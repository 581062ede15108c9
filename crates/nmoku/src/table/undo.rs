//! Taking turns back and replaying them. Clocks stay as they are, so a loss on time is final.

use std::time::Duration;

use super::seat::Seat;
use super::state::{Step, Table};
use crate::Player;
use crate::record::Ending;
use crate::record::opening::Opening;

/// A step that was taken.
#[derive(Clone, Copy, PartialEq)]
struct PastStep {
    actor: Player,
    is_choice: bool,
}

impl Table {
    /// Whose seat took each step so far, the latest first.
    pub fn last_actors(&self) -> impl Iterator<Item = Player> + '_ {
        self.past_steps().map(|step| step.actor)
    }

    /// Whether [`Table::undo`] would change anything.
    pub fn can_undo(&self) -> bool {
        !self.is_lost_on_time()
            && (self.abandoned.is_some() || self.steps_since(|player| self.is_stop(player)) > 0)
    }

    /// Takes back the last turn of a human and all since, and returns how many moves that was.
    ///
    /// With no human seated it takes back one turn. Of a turn that is under way it takes back one stone, and
    /// a choice of side counts as a turn of its own. After a resignation or forfeit it withdraws only that.
    pub fn undo(&mut self) -> usize {
        if self.is_lost_on_time() || self.abandoned.take().is_some() {
            return 0;
        }
        self.take_back(self.steps_since(|player| self.is_stop(player)))
    }

    /// Takes back one player's last turn and all since, and returns how many moves that was.
    pub fn undo_for(&mut self, player: Player) -> usize {
        if self.is_lost_on_time() { 0 } else { self.take_back(self.steps_since(|actor| actor == player)) }
    }

    /// Whether [`Table::redo`] would change anything.
    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty() && !self.is_over()
    }

    /// Replays what was taken back, up to the next turn of a human, and returns how many moves that was.
    pub fn redo(&mut self) -> usize {
        let before = self.position.moves().len();
        while self.can_redo() {
            match self.undone.pop() {
                Some(Step::Choice(choice)) => self.push_choice(choice),
                Some(Step::Move(action)) => drop(self.position.play(action)),
                None => {}
            }
            if !self.is_mid_turn() && self.to_act().is_some_and(|player| self.is_stop(player)) {
                break;
            }
        }
        self.position.moves().len() - before
    }

    fn is_lost_on_time(&self) -> bool {
        matches!(self.abandoned, Some(Ending::OutOfTime(_)))
    }

    /// Whether undo and redo stop at this player's turn.
    fn is_stop(&self, player: Player) -> bool {
        self.seats[player.index()].is_human() || !self.seats.iter().any(Seat::is_human)
    }

    /// Whether the seat to act placed the last stone, and has another to place.
    fn is_mid_turn(&self) -> bool {
        let next = self.to_act().map(|actor| PastStep { actor, is_choice: !self.options().is_empty() });
        next.is_some() && next == self.past_steps().next()
    }

    fn past_steps(&self) -> impl Iterator<Item = PastStep> + '_ {
        let (mut stones, mut choices) = (self.position.stone_count(), self.choices.len());
        let set_up = stones - self.position.moves().len();
        std::iter::from_fn(move || {
            let due = |opening: Opening| Some(opening.stones_at_choice(choices.checked_sub(1)?));
            let is_choice = self.opening.and_then(due) == Some(stones);
            match is_choice {
                true => choices -= 1,
                false if stones > set_up => stones -= 1,
                false => return None,
            }
            Some(PastStep { actor: self.actor_at(stones, choices), is_choice })
        })
    }

    /// How many steps ago such a player's last turn began, or 0 if none has had one.
    fn steps_since(&self, is_wanted: impl Fn(Player) -> bool) -> usize {
        let mut steps = self.past_steps().zip(1..);
        match steps.find(|(step, _)| is_wanted(step.actor)) {
            None => 0,
            Some((_, 1)) if self.is_mid_turn() => 1,
            Some((last, count)) => count + steps.take_while(|&(step, _)| step == last).count(),
        }
    }

    /// Takes back steps, and returns how many of them were moves.
    fn take_back(&mut self, count: usize) -> usize {
        let steps: Vec<_> = self.past_steps().take(count).collect();
        for step in &steps {
            (self.abandoned, self.spent) = (None, Duration::ZERO);
            let undone = match step.is_choice {
                true => self.pop_choice().map(Step::Choice),
                false => self.position.undo().map(Step::Move),
            };
            self.undone.extend(undone);
        }
        steps.iter().filter(|step| !step.is_choice).count()
    }
}
