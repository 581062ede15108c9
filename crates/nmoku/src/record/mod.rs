//! Saved games: nmoku's own JSON, Piskvork's `.psq` and `.sgf`.
//!
//! ```
//! use nmoku::Position;
//! use nmoku::record::{Format, Record};
//!
//! let position = Position::parse(&"connect4".parse()?, "445")?;
//! let text = Record::new(position.clone()).to_text(Format::Json)?;
//! assert_eq!(Record::from_text(&text, Format::Json)?.position(), &position);
//! # Ok::<(), nmoku::Error>(())
//! ```

pub(crate) mod files;
mod flat;
mod json;
mod psq;
mod sgf;
#[cfg(test)]
mod tests;
mod variation;

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use nmoku_messages::{Message, message};

pub use self::variation::Variation;
use crate::game::setup;
use crate::{Error, ErrorKind, Numbering, Player, Position, Rules, Status};

/// The ways that a game can be written down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// nmoku's own, which holds any game.
    Json,
    /// Piskvork's, for flat boards with the default rules or `exact`.
    Psq,
    /// The Smart Game Format's `GM[4]`, for flat boards with the default rules or `exact`.
    Sgf,
}

impl Format {
    /// The format that a file's ending names. Any ending but `.psq` and `.sgf` means JSON.
    pub fn of_path(path: impl AsRef<Path>) -> Self {
        let ending = path.as_ref().extension().unwrap_or_default();
        [Self::Psq, Self::Sgf]
            .into_iter()
            .find(|format| ending.eq_ignore_ascii_case(format.extension()))
            .unwrap_or(Self::Json)
    }

    /// The format that text with no file name seems to be in, by its first character.
    pub fn of_text(text: &str) -> Self {
        match text.trim_start_matches('\u{feff}').trim_start().chars().next() {
            Some('(') => Self::Sgf,
            Some('P' | 'p') => Self::Psq,
            _ => Self::Json,
        }
    }

    /// The usual file ending, without its dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Psq => "psq",
            Self::Sgf => "sgf",
        }
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// This player won on the board.
    Won(Player),
    /// The board filled up with no line.
    Drawn,
    /// This player gave up.
    Resigned(Player),
    /// This player ran out of time, broke down or broke the rules.
    Forfeited(Player),
}

impl Ending {
    /// Who won. When one of three or more players resigns or forfeits, nobody has.
    pub fn winner(self, rules: &Rules) -> Option<Player> {
        match self {
            Self::Won(winner) => Some(winner),
            Self::Resigned(loser) | Self::Forfeited(loser) => rules.schedule().opponent(loser),
            Self::Drawn => None,
        }
    }

    /// The word that records use: `line`, `full-board`, `resignation` or `forfeit`.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Won(_) => "line",
            Self::Drawn => "full-board",
            Self::Resigned(_) => "resignation",
            Self::Forfeited(_) => "forfeit",
        }
    }

    /// The player who resigned or forfeited.
    pub fn quitter(self) -> Option<Player> {
        if let Self::Resigned(player) | Self::Forfeited(player) = self { Some(player) } else { None }
    }

    pub(crate) fn on_board(position: &Position) -> Option<Self> {
        match position.status() {
            Status::Playing => None,
            Status::Won(winner) => Some(Self::Won(winner)),
            Status::Drawn => Some(Self::Drawn),
        }
    }
}

/// A game's moves, and what else is known about it.
#[derive(Clone, Debug)]
pub struct Record {
    position: Position,
    seats: Vec<String>,
    ending: Option<Ending>,
    times: Vec<Duration>,
    seed: Option<u64>,
    variations: Vec<Variation>,
    later_games: usize,
    warnings: Vec<Error>,
}

impl Record {
    /// The most bytes that a record may have: 64 MiB.
    pub const MAX_BYTES: usize = 64 << 20;

    /// The record of the moves that led to a position.
    pub fn new(position: Position) -> Self {
        let ending = Ending::on_board(&position);
        let (seats, times, variations, warnings) = Default::default();
        Self { position, seats, ending, times, seed: None, variations, later_games: 0, warnings }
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

    /// Sets the main line's variations, unless one is illegal or they are past [`Variation`]'s limits.
    pub fn with_variations(self, variations: Vec<Variation>) -> Result<Self, Error> {
        variation::check(&variations, &mut self.position.clone(), (0, 0), &mut 0)?;
        Ok(Self { variations, ..self })
    }

    /// A fault in a file's variations costs them, and never the game.
    fn with_readable_variations(mut self, variations: Option<Vec<Variation>>) -> Self {
        let read = variations.and_then(|variations| self.clone().with_variations(variations).ok());
        read.unwrap_or_else(|| {
            self.warnings.push(damaged(message!("variations-dropped")));
            self
        })
    }

    /// Takes the result that a file gives, and warns if the record cannot agree with it.
    fn with_stated_ending(self, stated: Option<Ending>) -> Self {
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

    /// The lines that branch from the game's own.
    pub fn variations(&self) -> &[Variation] {
        &self.variations
    }

    /// What was changed or left out in reading, for the reader to be told.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    /// How many games followed this one in an SGF collection, of which only the first is read.
    pub fn later_games(&self) -> usize {
        self.later_games
    }

    /// Reads a record from text.
    pub fn from_text(text: &str, format: Format) -> Result<Self, Error> {
        Self::read(text, format, None)
    }

    fn read(text: &str, format: Format, game: Option<&Rules>) -> Result<Self, Error> {
        if text.len() > Self::MAX_BYTES {
            return Err(too_large());
        }
        let text = text.trim_start_matches('\u{feff}');
        match format {
            _ if text.trim().is_empty() => Err(damaged(message!("record-empty"))),
            Format::Json => json::read(text, game),
            Format::Psq => psq::read(text, game),
            Format::Sgf => sgf::read(text, game),
        }
    }

    /// Reads a record in UTF-8, in UTF-16 with a byte order mark, or in the encoding that an SGF file names.
    pub fn from_bytes(bytes: &[u8], format: Format) -> Result<Self, Error> {
        Self::from_bytes_as(bytes, format, None)
    }

    /// As [`Record::from_bytes`], where `game` gives the rules that the file does not state. A clash is an error.
    pub fn from_bytes_as(bytes: &[u8], format: Format, game: Option<&Rules>) -> Result<Self, Error> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(too_large());
        }
        let named = if format == Format::Sgf { sgf::encoding(bytes) } else { None };
        Self::read(&named.unwrap_or(encoding_rs::UTF_8).decode(bytes).0, format, game)
    }

    /// Writes the record as text, unless the format cannot hold its game. JSON takes one line.
    pub fn to_text(&self, format: Format) -> Result<String, Error> {
        match format {
            Format::Json => Ok(json::write(self)),
            Format::Psq => psq::write(self),
            Format::Sgf => sgf::write(self),
        }
    }

    /// Reads a file in the format that its ending names.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let bytes = files::read(path, Self::MAX_BYTES)?;
        let record =
            bytes.ok_or_else(too_large).and_then(|bytes| Self::from_bytes(&bytes, Format::of_path(path)));
        record.map_err(|error| files::in_file(path, error))
    }

    /// Writes a file in the format that its ending names. A failure leaves any earlier file as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let text = self.to_text(Format::of_path(path)).map_err(|error| files::in_file(path, error))?;
        files::replace(path, |file| file.write_all(text.as_bytes()))
    }
}

fn damaged(message: Message) -> Error {
    Error::new(ErrorKind::Format, message)
}

fn too_large() -> Error {
    Error::new(ErrorKind::Limit, message!("record-too-large"))
}
