//! Why a match or an engine could not be set up or go on.

use std::fmt;
use std::path::Path;

use nmoku::Language;
use nmoku_messages::{Catalog, Message, catalog, message};

pub(crate) static CATALOG: Catalog = catalog!("arena");

/// A failure, which can speak English or Japanese.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    message: Message,
    is_bad_input: bool,
}

impl Error {
    pub(crate) fn input(message: Message) -> Self {
        Self { message, is_bad_input: true }
    }

    pub(crate) fn failure(message: Message) -> Self {
        Self { message, is_bad_input: false }
    }

    /// A file that we keep cannot be opened or written.
    pub(crate) fn of_file(path: &Path, cause: &dyn std::error::Error) -> Self {
        Self::failure(message!("file-failed", path = path.display().to_string(), cause = cause.to_string()))
    }

    /// Whether what the user typed or named is at fault.
    pub fn is_bad_input(&self) -> bool {
        self.is_bad_input
    }

    /// The cause, in words.
    pub fn localized(&self, language: Language) -> String {
        CATALOG.format(language, &self.message)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.localized(Language::English))
    }
}

impl std::error::Error for Error {}

/// Another program's text made fit to quote: one short line without control characters.
pub(crate) fn quote(text: &str) -> String {
    text.trim().chars().take(160).map(|c| if c.is_control() { ' ' } else { c }).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_message_is_in_both_languages() {
        assert_eq!(super::CATALOG.untranslated(), [""; 0]);
    }
}
