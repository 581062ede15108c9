//! A game in progress: seats, turns, undo and resignation, for every front end alike.
//!
//! A [`Table`] does nothing by itself. Its owner asks whose turn it is, gets that seat's move and plays it.

mod seat;
#[cfg(test)]
mod tests;

use std::time::Duration;

use nmoku_messages::message;
use rand::RngExt;
use rand::seq::IteratorRandom;
pub use seat::Seat;

use crate::record::{Ending, Record};
use crate::{Cell, Controls, Error, ErrorKind, Move, Player, Position, Rules};

/// A position, who plays it, and the moves that were taken back.
///
/// ```
/// use nmoku::table::{Seat, Table};
/// use nmoku::{Move, Position};
///
/// let mut table = Table::new(Position::new(&"connect4".parse()?), vec![Seat::Human, Seat::Random])?;
/// table.play(Move::new(3))?;
/// table.play(table.random_move().unwrap())?;
/// assert_eq!(table.undo(), 2);
/// # Ok::<(), nmoku::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table {
    position: Position,
    seats: Vec<Seat>,
    /// The people's names in the record that the game came from.
    names: Vec<Option<String>>,
    /// How long the moves of that record took, as far as they still stand or can be redone.
    times: Vec<Duration>,
    /// A resignation or a forfeit.
    abandoned: Option<Ending>,
    /// The moves that redo replays, the next one last.
    undone: Vec<Move>,
    seed: u64,
}

impl Table {
    /// A game from this position, with a seat for each player in the order they move, and a new seed.
    pub fn new(position: Position, seats: Vec<Seat>) -> Result<Self, Error> {
        let mut table = Self::among_humans(position);
        table.set_seats(seats)?;
        Ok(table)
    }

    fn among_humans(position: Position) -> Self {
        let seats = vec![Seat::Human; position.rules().player_count()];
        // Programs that read a JSON number as a float keep 32 bits exactly.
        let seed = Controls::new().rng().random::<u32>().into();
        Self {
            position,
            seats,
            names: Vec::new(),
            times: Vec::new(),
            abandoned: None,
            undone: Vec::new(),
            seed,
        }
    }

    /// Continues a saved game.
    ///
    /// A seat that is a person's name or an outside engine becomes `human`: a file never chooses a command to run.
    pub fn from_record(record: &Record) -> Self {
        let mut table = Self::among_humans(record.position().clone());
        for (seat, name) in table.seats.iter_mut().zip(record.seats()) {
            *seat = name.parse().ok().filter(|seat: &Seat| seat.command().is_none()).unwrap_or(Seat::Human);
        }
        let personal = |name: &String| name.parse::<Seat>().is_err().then(|| name.clone());
        table.names = record.seats().iter().map(personal).collect();
        table.times = record.times().to_vec();
        table.abandoned = record.ending().filter(|ending| ending.quitter().is_some());
        table.seed = record.seed().unwrap_or(table.seed);
        table
    }

    /// The game so far, with its seats, seed and ending.
    pub fn record(&self) -> Record {
        let names = self.seats.iter().enumerate().map(|(index, seat)| {
            self.names
                .get(index)
                .cloned()
                .flatten()
                .filter(|_| seat.is_human())
                .unwrap_or_else(|| seat.to_string())
        });
        let mut times = self.times.clone();
        if !times.is_empty() {
            times.resize(self.position.moves().len(), Duration::ZERO);
        }
        let record =
            Record::new(self.position.clone()).with_seats(names).with_times(times).with_seed(self.seed);
        self.abandoned.into_iter().fold(record, Record::with_ending)
    }

    /// The game being played.
    pub fn rules(&self) -> &Rules {
        self.position.rules()
    }

    /// The board and its moves. After a resignation it is not over, though the table is.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The seats, in the order the players move.
    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    /// Changes who plays. There must be a seat for each player.
    pub fn set_seats(&mut self, seats: Vec<Seat>) -> Result<(), Error> {
        let (found, wanted) = (seats.len(), self.rules().player_count());
        if found != wanted {
            return Err(Error::new(ErrorKind::Game, message!("seat-count", found = found, wanted = wanted)));
        }
        self.seats = seats;
        Ok(())
    }

    /// Makes the computer's choices repeatable.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// The seed for the move to be chosen now, which follows from the table's seed and the number of stones.
    pub fn move_seed(&self) -> u64 {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let stones = self.position.stone_count() as u64;
        Controls::new().seed(self.seed.wrapping_mul(GOLDEN_RATIO).wrapping_add(stones)).rng().random()
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        self.abandoned.or_else(|| Ending::on_board(&self.position))
    }

    /// Whether the game has ended, on the board or off it.
    pub fn is_over(&self) -> bool {
        self.ending().is_some()
    }

    /// Who won, if anyone has.
    pub fn winner(&self) -> Option<Player> {
        self.ending()?.winner(self.rules())
    }

    /// Whose turn it is, unless the game is over.
    pub fn to_move(&self) -> Option<Player> {
        self.position.to_move().filter(|_| self.abandoned.is_none())
    }

    /// The seat whose turn it is, unless the game is over.
    pub fn seat_to_move(&self) -> Option<&Seat> {
        self.to_move().map(|player| &self.seats[player.index()])
    }

    /// The move of a `random` seat, unless the game is over.
    pub fn random_move(&self) -> Option<Move> {
        self.to_move()?;
        let mut rng = Controls::new().seed(self.move_seed()).rng();
        // Guessing spares a scan of a large board for all but its last few moves.
        let count = self.rules().move_count();
        let mut guesses = (0..count).map(|_| Move::new(rng.random_range(0..count as u64) as usize));
        let guessed = guesses.find(|&action| self.position.landing(action).is_some());
        guessed.or_else(|| self.position.legal_moves().choose(&mut rng))
    }

    /// Plays a move for whoever's turn it is, and returns the cell that it filled. It ends any redo.
    pub fn play(&mut self, action: Move) -> Result<Cell, Error> {
        self.check_playing()?;
        let cell = self.position.play(action)?;
        self.undone.clear();
        self.times.truncate(self.position.moves().len() - 1);
        Ok(cell)
    }

    /// Ends the game because a player gives up, on their turn or not.
    pub fn resign(&mut self, player: Player) -> Result<(), Error> {
        self.abandon(player, Ending::Resigned)
    }

    /// Ends the game because a player ran out of time, broke down or broke the rules.
    pub fn forfeit(&mut self, player: Player) -> Result<(), Error> {
        self.abandon(player, Ending::Forfeited)
    }

    /// Whether [`Table::undo`] would change anything.
    pub fn can_undo(&self) -> bool {
        self.abandoned.is_some() || self.plies_since(|player| self.is_stop(player)) > 0
    }

    /// Takes back the last move of a human and all moves since, and returns how many that was.
    ///
    /// With no human seated it takes back one move. After a resignation or forfeit it withdraws only that.
    pub fn undo(&mut self) -> usize {
        if self.abandoned.take().is_some() {
            return 0;
        }
        self.take_back(self.plies_since(|player| self.is_stop(player)))
    }

    /// Takes back one player's last move and all moves since, and returns how many that was.
    pub fn undo_for(&mut self, player: Player) -> usize {
        self.take_back(self.plies_since(|mover| mover == player))
    }

    /// Whether [`Table::redo`] would change anything.
    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty() && !self.is_over()
    }

    /// Replays moves that were taken back, up to the next turn of a human, and returns how many.
    pub fn redo(&mut self) -> usize {
        let mut count = 0;
        while self.can_redo() && (count == 0 || !self.is_stop(self.position.next_player())) {
            count += usize::from(self.undone.pop().is_some_and(|action| self.position.play(action).is_ok()));
        }
        count
    }

    /// Whether undo and redo stop at this player's turn.
    fn is_stop(&self, player: Player) -> bool {
        self.seats[player.index()].is_human() || !self.seats.iter().any(Seat::is_human)
    }

    /// How many moves ago such a player last moved, or 0 if none has.
    fn plies_since(&self, is_wanted: impl Fn(Player) -> bool) -> usize {
        let mover = |back: usize| self.rules().player_at(self.position.stone_count() - back);
        (1..=self.position.moves().len()).find(|&back| is_wanted(mover(back))).unwrap_or(0)
    }

    fn take_back(&mut self, plies: usize) -> usize {
        for _ in 0..plies {
            self.abandoned = None;
            self.undone.extend(self.position.undo());
        }
        plies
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

    fn check_playing(&self) -> Result<(), Error> {
        if self.is_over() {
            Err(Error::new(ErrorKind::IllegalMove, message!("move-game-over")))
        } else {
            Ok(())
        }
    }
}
