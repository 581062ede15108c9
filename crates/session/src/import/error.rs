//! Why text or a file could not be read as a game.

use nmoku::{Language, Rules};
use nmoku_messages::{Catalog, Message, catalog, message};

static CATALOG: Catalog = catalog!("import");

/// Why text or a file could not be read as a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// The library refused the game, the moves or the record.
    Refused(nmoku::Error),
    /// The text does not say what its game is, and none was given.
    NeedsGame,
    /// A fault that only a link or another program's form can have.
    Foreign(Message),
}

impl Error {
    pub(super) fn no_such_game(index: usize, games: usize) -> Self {
        Self::Foreign(message!(
            "import-no-such-game",
            number = index.saturating_add(1).to_string(),
            games = games
        ))
    }

    /// The cause, in words.
    pub fn localized(&self, language: Language) -> String {
        match self {
            Self::Refused(error) => error.localized(language),
            Self::NeedsGame => CATALOG.format(language, &message!("import-needs-game")),
            Self::Foreign(message) => CATALOG.format(language, message),
        }
    }
}

impl From<nmoku::Error> for Error {
    fn from(error: nmoku::Error) -> Self {
        Self::Refused(error)
    }
}

/// The game that the text states, unless another was given.
pub(super) fn agreed(stated: &str, given: Option<&Rules>) -> Result<Rules, Error> {
    let stated: Rules = stated.parse()?;
    let Some(given) = given.filter(|&given| *given != stated) else { return Ok(stated) };
    Err(Error::Foreign(message!("import-other-game", found = stated.to_string(), wanted = given.to_string())))
}

#[cfg(test)]
#[test]
fn every_message_is_in_both_languages() {
    assert_eq!(CATALOG.untranslated(), [""; 0]);
}
