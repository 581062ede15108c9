//! Opening rules, in which one seat places the first stones and the other chooses a side.

use std::fmt;
use std::str::FromStr;

use nmoku_messages::message;
use unicode_normalization::UnicodeNormalization;

use crate::error::excerpt;
use crate::{Error, ErrorKind, Player, Position};

/// A way for two players to start that takes away the first player's advantage.
///
/// ```
/// use nmoku::table::Opening;
///
/// assert_eq!("swap2".parse::<Opening>()?, Opening::Swap2);
/// # Ok::<(), nmoku::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Opening {
    /// The first seat places one stone, and the second chooses a side.
    Swap,
    /// The first seat places three stones. The second chooses a side, or places two more and lets the first choose.
    Swap2,
}

/// An answer to the stones that the other seat has placed.
///
/// ```
/// use nmoku::Player;
/// use nmoku::table::Choice;
///
/// assert_eq!("player1".parse::<Choice>()?, Choice::Side(Player::new(1).unwrap()));
/// # Ok::<(), nmoku::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Choice {
    /// To play this player's stones.
    Side(Player),
    /// To place two more stones, and let the other seat choose.
    PlaceTwo,
}

/// What an opening waits for. Until sides are chosen, the first seat is player 1's and the second player 2's.
///
/// ```
/// use nmoku::table::{Opening, Seat, Stage, Table};
/// use nmoku::{Player, Position};
///
/// let mut table = Table::new(Position::new(&"gomoku".parse()?), vec![Seat::Human; 2])?;
/// table.set_opening(Some(Opening::Swap2))?;
/// assert_eq!(table.stage(), Some(Stage::Place { by: Player::new(1).unwrap(), left: 3 }));
/// # Ok::<(), nmoku::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    /// A seat places stones, for both sides in the game's order.
    Place {
        /// Whose seat that is.
        by: Player,
        /// How many it has yet to place.
        left: usize,
    },
    /// A seat makes a [`Choice`].
    Choose {
        /// Whose seat that is.
        by: Player,
        /// Whether [`Choice::PlaceTwo`] is open to it.
        may_place: bool,
    },
}

impl Stage {
    /// Whose seat is waited for.
    pub fn by(self) -> Player {
        let (Self::Place { by, .. } | Self::Choose { by, .. }) = self;
        by
    }

    pub(crate) fn options(self) -> Vec<Choice> {
        let Self::Choose { may_place, .. } = self else { return Vec::new() };
        let sides = [0, 1].map(|index| Choice::Side(Player::from_index(index)));
        sides.into_iter().chain(may_place.then_some(Choice::PlaceTwo)).collect()
    }
}

impl Opening {
    /// How many stones are on the board when a choice, counted from 0, is due.
    pub(crate) fn stones_at_choice(self, index: usize) -> usize {
        match self {
            Self::Swap => 1,
            Self::Swap2 => 3 + 2 * index,
        }
    }

    /// What is waited for after these choices with so many stones on the board, unless sides are chosen.
    pub(crate) fn stage(self, choices: &[Choice], stones: usize) -> Option<Stage> {
        let made = choices.len();
        let stage = match self.stones_at_choice(made).saturating_sub(stones) {
            0 => Stage::Choose { by: chooser(made), may_place: self == Self::Swap2 && made == 0 },
            left => Stage::Place { by: chooser(made + 1), left },
        };
        (!matches!(choices.last(), Some(Choice::Side(_)))).then_some(stage)
    }

    /// Refuses choices that this opening could not have had on the way to a position.
    pub(crate) fn check(self, choices: &[Choice], position: &Position) -> Result<(), Error> {
        let (name, stones) = (self.to_string(), position.stone_count());
        let is_allowed = |index: usize| {
            self.stage(&choices[..index], stones)
                .is_some_and(|stage| stage.options().contains(&choices[index]))
        };
        let most = self.stones_at_choice(choices.len());
        let cause = if position.rules().player_count() != 2 {
            message!("opening-players", opening = name, players = position.rules().player_count())
        } else if !(0..choices.len()).all(is_allowed) {
            message!("opening-choices", opening = name)
        } else if self.stage(choices, stones).is_some() && stones > most {
            message!("opening-too-late", opening = name, most = most, found = stones)
        } else {
            return Ok(());
        };
        Err(Error::new(ErrorKind::Game, cause))
    }
}

/// Whose seat makes a choice, counted from 0.
fn chooser(index: usize) -> Player {
    Player::from_index((index + 1) % 2)
}

/// Whether these choices leave the first seat with player 2's stones.
pub(crate) fn is_swap(choices: &[Choice]) -> bool {
    matches!(choices.last(), Some(&Choice::Side(side)) if side != chooser(choices.len() - 1))
}

/// The value whose name was typed, in any letter case and with or without spaces and hyphens.
fn named<T: fmt::Display>(
    text: &str,
    values: impl IntoIterator<Item = T>,
    key: &'static str,
) -> Result<T, Error> {
    let plain = |text: &str| -> String {
        text.nfkc().filter(|c| !matches!(c, ' ' | '-' | '_')).flat_map(char::to_lowercase).collect()
    };
    let found = values.into_iter().find(|value| plain(&value.to_string()) == plain(text));
    found.ok_or_else(|| Error::new(ErrorKind::Notation, message!(key, text = excerpt(text))))
}

impl FromStr for Opening {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        named(text, [Self::Swap, Self::Swap2], "opening-unknown")
    }
}

/// `swap` or `swap2`.
impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Swap => "swap",
            Self::Swap2 => "swap2",
        })
    }
}

impl FromStr for Choice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        named(text, Stage::Choose { by: chooser(0), may_place: true }.options(), "choice-unknown")
    }
}

/// `player1`, `player2` or `place-two`.
impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Side(player) => write!(f, "player{player}"),
            Self::PlaceTwo => f.write_str("place-two"),
        }
    }
}
