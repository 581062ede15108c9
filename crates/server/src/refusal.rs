//! Why the server could not start, and why it refuses a request.

use std::fmt;
use std::io::Write;

use nmoku::{ErrorKind, Language};
use nmoku_messages::{Catalog, Message, catalog, message};
use serde::Serialize;

static CATALOG: Catalog = catalog!("server");

/// Why the server could not start or go on. `Display` gives the cause in English.
#[derive(Clone, Debug)]
pub struct Error(Message);

impl Error {
    pub(crate) fn new(message: Message) -> Self {
        Self(message)
    }

    /// Whether an option was written wrongly, as opposed to something failing.
    pub fn is_bad_input(&self) -> bool {
        self.0.key == "bad-public-url"
    }

    /// The cause, in words.
    pub fn localized(&self, language: Language) -> String {
        CATALOG.format(language, &self.0)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.localized(Language::English))
    }
}

impl std::error::Error for Error {}

/// The kind of a refusal, for programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Code {
    Invalid,
    Illegal,
    Stale,
    Forbidden,
    NotFound,
    Limit,
    Busy,
    Failed,
}

/// Why a request changed nothing.
#[derive(Clone, Debug)]
pub(crate) enum Refusal {
    Server(Code, Message),
    Library(nmoku::Error),
}

/// A refusal as a page hears it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Problem {
    code: Code,
    message: String,
}

impl Code {
    pub fn because(self, message: Message) -> Refusal {
        Refusal::Server(self, message)
    }
}

impl Refusal {
    /// A fault of ours or of the machine, which the operator hears of too.
    pub fn failed(cause: impl fmt::Display) -> Self {
        let _ = writeln!(std::io::stderr(), "nmoku: {cause}");
        Code::Failed.because(message!("failed", cause = cause.to_string()))
    }

    pub fn code(&self) -> Code {
        match self {
            Self::Server(code, _) => *code,
            Self::Library(error) if error.kind() == ErrorKind::IllegalMove => Code::Illegal,
            Self::Library(error) if error.kind() == ErrorKind::Limit => Code::Limit,
            Self::Library(_) => Code::Invalid,
        }
    }

    pub fn localized(&self, language: Language) -> String {
        match self {
            Self::Server(_, message) => CATALOG.format(language, message),
            Self::Library(error) => error.localized(language),
        }
    }

    pub fn problem(&self, language: Language) -> Problem {
        Problem { code: self.code(), message: self.localized(language) }
    }
}

impl From<nmoku::Error> for Refusal {
    fn from(error: nmoku::Error) -> Self {
        Self::Library(error)
    }
}

impl From<rusqlite::Error> for Refusal {
    fn from(error: rusqlite::Error) -> Self {
        Self::failed(error)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_message_is_in_both_languages() {
        assert_eq!(super::CATALOG.untranslated(), [""; 0]);
    }
}
