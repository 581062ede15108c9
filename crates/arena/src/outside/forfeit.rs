//! The ways in which an engine fails to move.

use std::time::Duration;

use nmoku::Language;
use nmoku_messages::{Message, message};

use crate::error::{CATALOG, quote};

/// Why an engine loses a game without playing it out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Forfeit {
    /// It ended or closed its output. The text is how, with its last line of errors.
    Crash(String),
    /// It did not answer within this time, margin included.
    Time(Duration),
    /// It wrote far more than any answer needs.
    Flood,
    /// It answered with this, which is no legal move.
    IllegalMove(String),
    /// It answered with this error.
    Refusal(String),
}

impl Forfeit {
    /// The word that files and JSON use: `crash`, `time`, `flood`, `illegal-move` or `refusal`.
    pub fn reason(&self) -> &'static str {
        match self {
            Self::Crash(_) => "crash",
            Self::Time(_) => "time",
            Self::Flood => "flood",
            Self::IllegalMove(_) => "illegal-move",
            Self::Refusal(_) => "refusal",
        }
    }

    /// What happened, in words: "it played the illegal move '9'".
    pub fn localized(&self, language: Language) -> String {
        CATALOG.format(language, &self.message())
    }

    pub(super) fn message(&self) -> Message {
        match self {
            Self::Crash(text) => message!("forfeit-crash", text = quote(text)),
            Self::Time(limit) => message!("forfeit-time", seconds = limit.as_secs_f32().to_string()),
            Self::Flood => message!("forfeit-flood"),
            Self::IllegalMove(text) => message!("forfeit-illegal-move", text = quote(text)),
            Self::Refusal(text) => message!("forfeit-refusal", text = quote(text)),
        }
    }
}

/// Why no move came.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The caller cancelled.
    Cancelled,
    /// The engine is at fault.
    Forfeit(Forfeit),
}

impl From<Forfeit> for Halt {
    fn from(forfeit: Forfeit) -> Self {
        Self::Forfeit(forfeit)
    }
}
