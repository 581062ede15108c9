//! Why a command stopped, and the exit code that says so.

use std::{fmt, io};

use crate::locale;

pub type Result<T = ()> = std::result::Result<T, Failure>;

pub const FAILED: u8 = 1;
pub const BAD_INPUT: u8 = 2;
pub const INTERRUPTED: u8 = 130;

#[derive(Debug)]
pub enum Failure {
    /// Bad usage or input.
    Input(String),
    /// Anything else that went wrong.
    Other(String),
    /// Standard output could not be written. A closed pipe ends the run quietly.
    Output(io::Error),
    /// An exit code whose cause needs no further words.
    Exit(u8),
}

impl Failure {
    /// For an error in saving, where a file that cannot be written is not the input's fault.
    pub fn of_saving(error: nmoku::Error) -> Self {
        match error.kind() {
            nmoku::ErrorKind::Io => Self::Other(error.localized(locale::language())),
            _ => error.into(),
        }
    }

    pub fn exit_code(&self) -> u8 {
        match self {
            Self::Exit(code) => *code,
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => 0,
            Self::Input(_) => BAD_INPUT,
            Self::Other(_) | Self::Output(_) => FAILED,
        }
    }

    /// Whether the exit code is all that there is to say.
    pub fn is_silent(&self) -> bool {
        matches!(self, Self::Exit(_)) || self.exit_code() == 0
    }
}

impl From<nmoku::Error> for Failure {
    fn from(error: nmoku::Error) -> Self {
        Self::Input(error.localized(locale::language()))
    }
}

impl From<nmoku_session::import::Error> for Failure {
    fn from(error: nmoku_session::import::Error) -> Self {
        Self::Input(error.localized(locale::language()))
    }
}

impl From<nmoku_arena::Error> for Failure {
    fn from(error: nmoku_arena::Error) -> Self {
        let cause = error.localized(locale::language());
        if error.is_bad_input() { Self::Input(cause) } else { Self::Other(cause) }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(cause) | Self::Other(cause) => f.write_str(cause),
            Self::Output(error) => f.write_str(&say!("output-failed", cause = error.to_string())),
            Self::Exit(_) => Ok(()),
        }
    }
}
