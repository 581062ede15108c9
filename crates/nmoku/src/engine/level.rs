//! The eight strengths of play.

use std::fmt;

/// How well the computer plays, from 1 to 8.
///
/// Levels 1 to 7 do a fixed amount of work, so a seed and a position decide the move on any machine.
/// Level 8 uses all the time and threads that it is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    /// Level 1, which a child can beat.
    pub const MIN: Self = Self(1);
    /// Level 8, full strength.
    pub const MAX: Self = Self(8);

    /// The level with this number, if it is from 1 to 8.
    pub fn new(number: usize) -> Option<Self> {
        Self::all().find(|level| level.number() == number)
    }

    /// Every level, weakest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (Self::MIN.0..=Self::MAX.0).map(Self)
    }

    /// The level's number.
    pub fn number(self) -> usize {
        self.0.into()
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
