//! What a record holds, whatever its format.

use std::time::Duration;

use nmoku_messages::message;

use super::clock::Clock;
use super::ending::Ending;
use super::format::damaged;
use super::opening::{Choice, Opening};
use super::variation::{self, Variation};
use crate::game::setup;
use crate::{Error, Numbering, Player, Position, Rules};

/// A game's moves, and what else is known about it.
///
/// ```
/// use nmoku::Position;
/// use nmoku::record::{Format, Record};
///
/// let position = Position::parse(&"connect4".parse()?, "445")?;
/// let text = Record::new(position.clone()).to_text(Format::Json)?;
/// assert_eq!(Record::from_text(&text, Format::Json)?.position(), &position);
/// # Ok::<(), nmoku::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    position: Position,
    seats: Vec<String>,
    ending: Option<Ending>,
    times: Vec<Duration>,
    pub(super) seed: Option<u64>,
    clock: Option<Clock>,
    opening: Option<Opening>,
    choices: Vec<Choice>,
    variations: Vec<Variation>,
    pub(super) later_games: usize,
    pub(super) warnings: Vec<Error>,
}

impl Record {
    /// The most bytes that a record may have: 64 MiB.
    pub const MAX_BYTES: usize = 64 << 20;

    /// The record of the moves that led to a position.
    pub fn new(position: Position) -> Self {
        let ending = Ending::on_board(&position);
        let (seats, times, seed, clock, opening, choices, variations, warnings) = Default::default();
        Self {
            position,
            seats,
            ending,
            times,
            seed,
            clock,
            opening,
            choices,
            variations,
            later_games: 0,
            warnings,
        }
    }

    /// Reads moves as [`Numbering::parse_position`] does, and also a set-up board that the second colour began.
    pub fn from_moves(rules: &Rules, text: &str, numbering: Numbering) -> Result<Self, Error> {
        let (position, is_exchanged) = numbering.read_position(rules, text, true)?;
        Ok(Self {
            warnings: Vec::from_iter(is_exchanged.then(setup::colours_exchanged)),
            ..Self::new(position)
        })
    }

    /// Names who played, in the order they move. A list of another length than the players' is dropped.
    #[must_use]
    pub fn with_seats(self, seats: impl IntoIterator<Item = impl ToString>) -> Self {
        let seats: Vec<String> = seats.into_iter().map(|seat| seat.to_string()).collect();
        let fits = seats.len() == self.position.rules().player_count();
        Self { seats: if fits { seats } else { Vec::new() }, ..self }
    }

    /// Notes that one of the players resigned or forfeited. What the board itself shows always stands.
    #[must_use]
    pub fn with_ending(self, ending: Ending) -> Self {
        let is_seated = |player: Player| player.number() <= self.position.rules().player_count();
        let applies = !self.position.is_over() && ending.quitter().is_some_and(is_seated);
        if applies { Self { ending: Some(ending), ..self } } else { self }
    }

    /// Notes how long each move took. A list of another length than the moves' is dropped.
    #[must_use]
    pub fn with_times(self, times: Vec<Duration>) -> Self {
        let fits = times.len() == self.position.moves().len();
        Self { times: if fits { times } else { Vec::new() }, ..self }
    }

    /// Notes the seed of the computer's choices.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Notes the time that each player has left. The clock of another number of players is dropped.
    #[must_use]
    pub fn with_clock(self, clock: Clock) -> Self {
        let fits = clock.left.len() == self.position.rules().player_count();
        Self { clock: fits.then_some(clock), ..self }
    }

    /// Notes the opening rule and the choices made under it, unless they cannot have led to this position.
    pub fn with_opening(self, opening: Opening, choices: &[Choice]) -> Result<Self, Error> {
        opening.check(choices, &self.position)?;
        Ok(Self { opening: Some(opening), choices: choices.to_vec(), ..self })
    }

    /// Sets the main line's variations, unless one is illegal or they are past [`Variation`]'s limits.
    pub fn with_variations(self, variations: Vec<Variation>) -> Result<Self, Error> {
        variation::check(&variations, &mut self.position.clone(), (0, 0), &mut 0)?;
        Ok(Self { variations, ..self })
    }

    /// A fault in a file's variations costs them, and never the game.
    pub(super) fn with_readable_variations(mut self, variations: Option<Vec<Variation>>) -> Self {
        let read = variations.and_then(|variations| self.clone().with_variations(variations).ok());
        read.unwrap_or_else(|| {
            self.warnings.push(damaged(message!("variations-dropped")));
            self
        })
    }

    /// Takes the result that a file gives, and warns if the record cannot agree with it.
    pub(super) fn with_stated_ending(self, stated: Option<Ending>) -> Self {
        let mut record = stated.into_iter().fold(self, Self::with_ending);
        let winner = |ending: Ending| ending.winner(record.position.rules());
        if stated.is_some() && stated.map(winner) != record.ending.map(winner) {
            record.warnings.push(damaged(message!("record-other-result")));
        }
        record
    }

    /// The last position, with the moves that led to it.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// A name for each player, or none at all.
    pub fn seats(&self) -> &[String] {
        &self.seats
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// How long each move took, or nothing.
    pub fn times(&self) -> &[Duration] {
        &self.times
    }

    /// The seed of the computer's choices.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// The time control, and what each player has left.
    pub fn clock(&self) -> Option<&Clock> {
        self.clock.as_ref()
    }

    /// The opening rule.
    pub fn opening(&self) -> Option<Opening> {
        self.opening
    }

    /// The choices made under the opening rule. [`Record::seats`] is in the order that they left.
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    /// The lines that branch from the game's own.
    pub fn variations(&self) -> &[Variation] {
        &self.variations
    }

    /// What was changed or left out in reading, for the reader to be told.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    /// How many games followed this one in its file.
    pub fn later_games(&self) -> usize {
        self.later_games
    }
}
