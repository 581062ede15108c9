//! Small numbers with a meaning: players, cells and moves.

use std::fmt;
use std::num::NonZeroU8;

pub(super) const MAX_PLAYERS: usize = 16;

/// One of the players, numbered from 1 in the order they move.
///
/// ```
/// assert_eq!(nmoku::Player::new(2).map(|player| player.index()), Some(1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Player(NonZeroU8);

impl Player {
    /// The player with this number, if it is from 1 to 16.
    pub fn new(number: usize) -> Option<Self> {
        (1..=MAX_PLAYERS).contains(&number).then(|| Self::from_index(number - 1))
    }

    pub(crate) fn from_index(index: usize) -> Self {
        Self(NonZeroU8::MIN.saturating_add(index as u8))
    }

    /// The number that people see: 1 for the first player.
    pub fn number(self) -> usize {
        self.0.get().into()
    }

    /// The place in a list of players: 0 for the first player.
    pub fn index(self) -> usize {
        self.number() - 1
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A cell of the board, by its index from 0 with the first axis changing fastest.
///
/// ```
/// assert_eq!("7x6".parse::<nmoku::Rules>()?.coordinates(nmoku::Cell::new(9)), [2, 1]);
/// # Ok::<(), nmoku::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(usize);

impl Cell {
    /// The cell with this index.
    pub const fn new(index: usize) -> Self {
        Self(index)
    }

    /// The cell's index.
    pub const fn index(self) -> usize {
        self.0
    }
}

/// A cell to fill or, with gravity, a column to drop into.
///
/// Its index counts from 0 with the first axis changing fastest: `x + 4*y` in Score Four.
///
/// ```
/// assert_eq!("score4".parse::<nmoku::Rules>()?.format_move(nmoku::Move::new(6)), "3,2");
/// # Ok::<(), nmoku::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(usize);

impl Move {
    /// The move with this index. Whether a game has it is checked when it is played.
    pub const fn new(index: usize) -> Self {
        Self(index)
    }

    /// The move's index, also called its action number.
    pub const fn index(self) -> usize {
        self.0
    }
}
