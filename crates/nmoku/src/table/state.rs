//! What a table holds, and how it is set up, saved and resumed.

use std::time::Duration;

use nmoku_messages::message;
use rand::RngExt;

use super::seat::Seat;
use crate::record::clock::{Clock, TimeControl};
use crate::record::opening::{Choice, Opening};
use crate::record::{Ending, Record};
use crate::{Controls, Error, ErrorKind, Move, Player, Position, Rules};

/// One thing that a seat does on its turn.
///
/// ```
/// use nmoku::table::{Seat, Step, Table};
/// use nmoku::{Move, Position};
///
/// let mut table = Table::new(Position::new(&"connect4".parse()?), vec![Seat::Human; 2])?;
/// table.take(Step::Move(Move::new(3)))?;
/// assert_eq!(table.step_count(), 1);
/// # Ok::<(), nmoku::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// It places a stone.
    Move(Move),
    /// It makes an opening rule's choice.
    Choice(Choice),
}

/// A position, who plays it, their clocks, and the moves that were taken back.
///
/// ```
/// use std::time::Duration;
///
/// use nmoku::table::{Choice, Opening, Seat, Table};
/// use nmoku::{Move, Player, Position};
///
/// let mut table = Table::new(Position::new(&"connect4".parse()?), vec![Seat::Random, Seat::Human])?;
/// table.set_opening(Some(Opening::Swap))?;
/// table.set_time_control(Some("60+2".parse()?));
/// table.spend(Duration::from_secs(10));
/// table.play(Move::new(3))?;
/// table.choose(Choice::Side(Player::new(1).unwrap()))?;
/// assert_eq!(table.seats(), [Seat::Human, Seat::Random]);
/// assert_eq!(table.time_left(), Some(Duration::from_secs(52)));
/// # Ok::<(), nmoku::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table {
    pub(super) position: Position,
    pub(super) seats: Vec<Seat>,
    /// The people's names in the record that the game came from.
    pub(super) names: Vec<Option<String>>,
    /// How long the moves took, as far as they still stand or can be redone.
    pub(super) times: Vec<Duration>,
    /// What the clock has been charged since the last move.
    pub(super) spent: Duration,
    pub(super) clock: Option<Clock>,
    pub(super) opening: Option<Opening>,
    pub(super) choices: Vec<Choice>,
    /// A resignation, a forfeit or a loss on time.
    pub(super) abandoned: Option<Ending>,
    /// The steps that redo replays, the next one last.
    pub(super) undone: Vec<Step>,
    pub(super) seed: u64,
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
        let (names, times, spent, clock, opening, choices, abandoned, undone) = Default::default();
        Self { position, seats, names, times, spent, clock, opening, choices, abandoned, undone, seed }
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
        table.clock = record.clock().cloned();
        (table.opening, table.choices) = (record.opening(), record.choices().to_vec());
        table.abandoned = record.ending().filter(|ending| ending.quitter().is_some());
        table.seed = record.seed().unwrap_or(table.seed);
        table
    }

    /// The game so far, with its seats, seed, clock, opening and ending.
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
        let mut record =
            Record::new(self.position.clone()).with_seats(names).with_times(times).with_seed(self.seed);
        if let Some(opening) = self.opening {
            record = record.with_opening(opening, &self.choices).expect("the table allowed each step");
        }
        let record = self.clock.clone().into_iter().fold(record, Record::with_clock);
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

    /// The seats, in the order the players move. A choice of side can exchange them.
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

    /// The time control, and what each player has left.
    pub fn clock(&self) -> Option<&Clock> {
        self.clock.as_ref()
    }

    /// Gives every player a full clock, or takes the clocks away.
    pub fn set_time_control(&mut self, control: Option<TimeControl>) {
        self.clock = control.map(|control| Clock::new(control, self.seats.len()));
    }

    /// The opening rule.
    pub fn opening(&self) -> Option<Opening> {
        self.opening
    }

    /// The choices made under the opening rule so far.
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    /// Starts an opening rule afresh, or plays on without one. Stones on the board count as the first seat's.
    ///
    /// It is an error unless the game has two players, and no more stones than the first seat places.
    pub fn set_opening(&mut self, opening: Option<Opening>) -> Result<(), Error> {
        opening.map_or(Ok(()), |opening| opening.check(&[], &self.position))?;
        (self.opening, self.choices, self.undone) = (opening, Vec::new(), Vec::new());
        Ok(())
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
}
