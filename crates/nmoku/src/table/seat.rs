//! Who plays for a player.

use std::fmt;
use std::str::FromStr;

use nmoku_messages::message;
use unicode_normalization::UnicodeNormalization;

use crate::engine::Level;
use crate::error::excerpt;
use crate::{Error, ErrorKind};

/// Who chooses a player's moves: `human`, `random`, `level1` to `level8`, `ugi:COMMAND` or `gomocup:COMMAND`.
///
/// A seat is only a description. This library never starts a command.
///
/// ```
/// assert_eq!("ugi:./bot --fast".parse::<nmoku::table::Seat>()?.command(), Some("./bot --fast"));
/// # Ok::<(), nmoku::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Seat {
    /// A person.
    Human,
    /// Uniformly random legal moves.
    Random,
    /// The built-in engine.
    Level(Level),
    /// An outside engine that speaks UGI, by the command that starts it.
    Ugi(String),
    /// An outside engine that speaks the Gomocup protocol, by the command that starts it.
    Gomocup(String),
}

impl Seat {
    /// Whether a person sits here.
    pub fn is_human(&self) -> bool {
        *self == Self::Human
    }

    /// The command that starts an outside engine.
    pub fn command(&self) -> Option<&str> {
        if let Self::Ugi(command) | Self::Gomocup(command) = self { Some(command) } else { None }
    }
}

impl FromStr for Seat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (kind, command) =
            text.split_once([':', '：']).map_or((text, None), |(kind, rest)| (kind, Some(rest.trim())));
        let kind: String =
            kind.nfkc().filter(|c| !matches!(c, ' ' | '-' | '_')).flat_map(char::to_lowercase).collect();
        let refuse = |message| Error::new(ErrorKind::Notation, message);
        match (kind.trim(), command) {
            ("human", None) => Ok(Self::Human),
            ("random", None) => Ok(Self::Random),
            (protocol @ ("ugi" | "gomocup"), None | Some("")) => {
                Err(refuse(message!("seat-needs-command", protocol = protocol)))
            }
            ("ugi", Some(command)) => Ok(Self::Ugi(command.to_owned())),
            ("gomocup", Some(command)) => Ok(Self::Gomocup(command.to_owned())),
            (kind, _) => Level::all()
                .find(|level| command.is_none() && kind == format!("level{level}"))
                .map(Self::Level)
                .ok_or_else(|| refuse(message!("seat-unknown", text = excerpt(text)))),
        }
    }
}

/// The form that parses back to the same seat.
impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.write_str("human"),
            Self::Random => f.write_str("random"),
            Self::Level(level) => write!(f, "level{level}"),
            Self::Ugi(command) => write!(f, "ugi:{command}"),
            Self::Gomocup(command) => write!(f, "gomocup:{command}"),
        }
    }
}
