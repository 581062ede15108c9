//! Whose turn it is, and what they can do with it. A turn is all that one seat does in a row.

use std::time::Duration;

use nmoku_messages::message;

use super::seat::Seat;
use super::state::{Step, Table};
use crate::record::Ending;
use crate::record::opening::{self, Choice, Stage};
use crate::{Cell, Error, ErrorKind, Move, Player};

impl Table {
    /// Whose stone comes next, unless the game is over.
    pub fn to_move(&self) -> Option<Player> {
        self.position.to_move().filter(|_| self.abandoned.is_none())
    }

    /// Whose seat takes the next step, unless the game is over. Only in an opening can it differ from `to_move`.
    pub fn to_act(&self) -> Option<Player> {
        (!self.is_over()).then(|| self.actor_at(self.position.stone_count(), self.choices.len()))
    }

    /// The seat whose turn it is, unless the game is over.
    pub fn seat_to_move(&self) -> Option<&Seat> {
        self.to_act().map(|player| &self.seats[player.index()])
    }

    /// What the opening rule waits for, until sides are chosen or the game is over.
    pub fn stage(&self) -> Option<Stage> {
        self.opening.filter(|_| !self.is_over())?.stage(&self.choices, self.position.stone_count())
    }

    /// What may be chosen, which is nothing unless a choice is due.
    pub fn options(&self) -> Vec<Choice> {
        self.stage().map(Stage::options).unwrap_or_default()
    }

    /// Whether the seats have changed places since the game began.
    pub fn is_swapped(&self) -> bool {
        opening::is_swap(&self.choices)
    }

    /// How many of the moves were placed under the opening rule, before anyone had a side.
    pub fn opening_plies(&self) -> usize {
        let set_up = self.position.stone_count() - self.position.moves().len();
        let choice = self.choices.iter().filter(|&&choice| choice == Choice::PlaceTwo).count();
        let stones = self.opening.map_or(0, |opening| opening.stones_at_choice(choice));
        stones.min(self.position.stone_count()).saturating_sub(set_up)
    }

    /// How many moves and choices have been made.
    pub fn step_count(&self) -> usize {
        self.position.moves().len() + self.choices.len()
    }

    /// The time of the seat whose turn it is, if there is a clock and the game goes on.
    pub fn time_left(&self) -> Option<Duration> {
        Some(self.clock.as_ref()?.left(self.to_act()?))
    }

    /// Charges time to the seat whose turn it is, and ends the game if that was all it had.
    pub fn spend(&mut self, elapsed: Duration) {
        if let Some((player, clock)) = self.to_act().zip(self.clock.as_mut()) {
            self.spent = self.spent.saturating_add(elapsed);
            if !clock.spend(player, elapsed) {
                self.abandoned = Some(Ending::OutOfTime(player));
            }
        }
    }

    /// Plays a move for whoever's turn it is, and returns the cell that it filled. It ends any redo.
    pub fn play(&mut self, action: Move) -> Result<Cell, Error> {
        let actor = self.check_playing()?;
        if let Some(Stage::Choose { .. }) = self.stage() {
            return Err(Error::new(ErrorKind::IllegalMove, message!("choice-due")));
        }
        let cell = self.position.play(action)?;
        let earlier = self.position.moves().len() - 1;
        self.times.truncate(earlier);
        if self.clock.is_some() {
            self.times.resize(earlier, Duration::ZERO);
            self.times.push(std::mem::take(&mut self.spent));
        }
        self.finish_step(actor);
        Ok(cell)
    }

    /// Makes the choice that the opening rule waits for. It ends any redo.
    pub fn choose(&mut self, choice: Choice) -> Result<(), Error> {
        let actor = self.check_playing()?;
        if !self.options().contains(&choice) {
            let cause = message!("choice-not-open", text = choice.to_string());
            return Err(Error::new(ErrorKind::IllegalMove, cause));
        }
        self.push_choice(choice);
        self.spent = Duration::ZERO;
        self.finish_step(if let Choice::Side(side) = choice { side } else { actor });
        Ok(())
    }

    /// Plays a move or makes a choice.
    pub fn take(&mut self, step: Step) -> Result<(), Error> {
        match step {
            Step::Move(action) => self.play(action).map(drop),
            Step::Choice(choice) => self.choose(choice),
        }
    }

    /// Ends the game because a player gives up, on their turn or not.
    pub fn resign(&mut self, player: Player) -> Result<(), Error> {
        self.abandon(player, Ending::Resigned)
    }

    /// Ends the game because a player took too long over a move, broke down or broke the rules.
    pub fn forfeit(&mut self, player: Player) -> Result<(), Error> {
        self.abandon(player, Ending::Forfeited)
    }

    /// The present place of the seat that had to act after so many stones and choices.
    pub(super) fn actor_at(&self, stones: usize, choices: usize) -> Player {
        match self.opening.and_then(|opening| opening.stage(&self.choices[..choices], stones)) {
            Some(stage) => Player::from_index(stage.by().index() ^ usize::from(self.is_swapped())),
            None => self.rules().player_at(stones),
        }
    }

    pub(super) fn push_choice(&mut self, choice: Choice) {
        self.choices.push(choice);
        self.exchange_if_swapped();
    }

    pub(super) fn pop_choice(&mut self) -> Option<Choice> {
        self.exchange_if_swapped();
        self.choices.pop()
    }

    fn exchange_if_swapped(&mut self) {
        if self.is_swapped() {
            self.seats.reverse();
            self.names.reverse();
            self.clock.iter_mut().for_each(|clock| clock.left.reverse());
        }
    }

    fn finish_step(&mut self, actor: Player) {
        self.undone.clear();
        if let Some((next, clock)) = self.to_act().zip(self.clock.as_mut())
            && next != actor
        {
            clock.add_increment(actor);
        }
    }

    fn abandon(&mut self, player: Player, ending: fn(Player) -> Ending) -> Result<(), Error> {
        self.check_playing()?;
        if player.index() >= self.seats.len() {
            return Err(Error::new(
                ErrorKind::Game,
                message!("seat-no-such-player", player = player.number()),
            ));
        }
        self.abandoned = Some(ending(player));
        Ok(())
    }

    /// Whose seat is to act, unless the game is over.
    pub(super) fn check_playing(&self) -> Result<Player, Error> {
        self.to_act().ok_or_else(|| Error::new(ErrorKind::IllegalMove, message!("move-game-over")))
    }
}
