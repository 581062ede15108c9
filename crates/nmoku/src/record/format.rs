//! The formats, and how to tell them apart.

use std::path::Path;

use nmoku_messages::{Message, message};

use crate::{Error, ErrorKind};

/// The ways that a game can be written down.
///
/// ```
/// assert_eq!(nmoku::record::Format::of_path("final.SGF").extension(), "sgf");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// nmoku's own, which holds any game.
    Json,
    /// Piskvork's, for the rule sets of flat boards that have a name.
    Psq,
    /// The Smart Game Format's `GM[4]`, for the rule sets of flat boards that have a name.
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

pub(super) fn damaged(message: Message) -> Error {
    Error::new(ErrorKind::Format, message)
}

/// How many of a file's games follow the one with this index, if it has that one.
pub(super) fn later_games(index: usize, games: usize) -> Result<usize, Error> {
    let number = index.saturating_add(1);
    let missing = || damaged(message!("record-no-such-game", number = number.to_string(), games = games));
    games.checked_sub(number).ok_or_else(missing)
}
