//! A game's clocks. They are told how much time has passed, and never look for themselves.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use nmoku_messages::message;
use unicode_normalization::UnicodeNormalization;

use crate::error::excerpt;
use crate::{Error, ErrorKind, Player};

/// The time that each player has for the game, and the increment that each turn adds to it.
///
/// ```
/// use nmoku::table::TimeControl;
///
/// let control: TimeControl = "5m+3".parse()?;
/// assert_eq!((control.base().as_secs(), control.to_string().as_str()), (300, "300+3"));
/// # Ok::<(), nmoku::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TimeControl {
    base: Duration,
    increment: Duration,
}

impl TimeControl {
    /// The longest base or increment: 100 hours.
    pub const MAX: Duration = Duration::from_hours(100);

    /// A control whose parts are rounded to milliseconds. It is an error if that leaves no base, or one is too long.
    pub fn new(base: Duration, increment: Duration) -> Result<Self, Error> {
        if base.max(increment) > Self::MAX {
            let cause = message!("clock-too-long", hours = Self::MAX.as_secs() / 3600);
            return Err(Error::new(ErrorKind::Limit, cause));
        }
        let rounded = |time: Duration| Duration::from_millis((time.as_micros() as u64 + 500) / 1000);
        let (base, increment) = (rounded(base), rounded(increment));
        if base.is_zero() {
            return Err(Error::new(ErrorKind::Limit, message!("clock-no-time")));
        }
        Ok(Self { base, increment })
    }

    /// What each player starts with.
    pub fn base(self) -> Duration {
        self.base
    }

    /// What a player gets after each turn.
    pub fn increment(self) -> Duration {
        self.increment
    }
}

/// Seconds, or a number with a unit.
fn duration(text: &str) -> Option<Duration> {
    let digits = text.trim_end_matches(|c: char| !c.is_ascii_digit());
    let unit = match text[digits.len()..].trim() {
        "" | "s" | "秒" => 1.0,
        "m" | "min" | "分" => 60.0,
        "h" | "時間" => 3600.0,
        _ => return None,
    };
    let is_decimal = digits.trim().bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let number: f64 = digits.trim().parse().ok().filter(|_| is_decimal)?;
    Some(Duration::try_from_secs_f64(number * unit).unwrap_or(Duration::MAX))
}

/// Reads `BASE+INC` or `BASE`, in seconds unless a number ends in `m` or `h`.
impl FromStr for TimeControl {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let plain: String = text.nfkc().flat_map(char::to_lowercase).collect();
        let (base, increment) = plain.split_once('+').unwrap_or((&plain, "0"));
        let (base, increment) = duration(base).zip(duration(increment)).ok_or_else(|| {
            Error::new(ErrorKind::Notation, message!("clock-unknown", text = excerpt(text)))
        })?;
        Self::new(base, increment)
    }
}

/// The form in seconds, which parses back to the same control.
impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [base, increment] = [self.base, self.increment].map(|time| time.as_millis() as f64 / 1000.0);
        write!(f, "{base}+{increment}")
    }
}

/// A time control, and what each player has left.
///
/// ```
/// use nmoku::Player;
/// use nmoku::table::Clock;
///
/// let clock = Clock::new("1m+2".parse()?, 2);
/// assert_eq!(clock.left(Player::new(2).unwrap()).as_secs(), 60);
/// # Ok::<(), nmoku::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clock {
    control: TimeControl,
    pub(crate) left: Vec<Duration>,
}

impl Clock {
    /// The clocks of so many players at the start of a game.
    pub fn new(control: TimeControl, players: usize) -> Self {
        Self::resumed(control, vec![control.base; players])
    }

    /// The clocks of a game under way, with the time left in the order that the players move.
    pub fn resumed(control: TimeControl, left: Vec<Duration>) -> Self {
        Self { control, left }
    }

    /// The base and the increment.
    pub fn control(&self) -> TimeControl {
        self.control
    }

    /// A player's time.
    pub fn left(&self, player: Player) -> Duration {
        self.left.get(player.index()).copied().unwrap_or_default()
    }

    /// Takes time from a player, and returns whether any is left.
    pub(crate) fn spend(&mut self, player: Player, elapsed: Duration) -> bool {
        self.left[player.index()] = self.left(player).saturating_sub(elapsed);
        !self.left(player).is_zero()
    }

    pub(crate) fn add_increment(&mut self, player: Player) {
        self.left[player.index()] = self.left(player).saturating_add(self.control.increment);
    }
}
