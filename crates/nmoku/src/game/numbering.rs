//! Writing a move.

use super::game_string::join;
use super::{Cell, Move, Rules};

/// The number that the first coordinate of an axis has in text.
///
/// ```
/// use nmoku::Numbering;
///
/// let rules = "connect4".parse()?;
/// assert_eq!(Numbering::FromZero.parse_position(&rules, "0 6")?.to_string(), "1 7");
/// # Ok::<(), nmoku::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Numbering {
    /// From 1, as in records and JSON.
    #[default]
    FromOne,
    /// From 0.
    FromZero,
}

impl Numbering {
    /// The first coordinate: 1 or 0.
    pub fn first(self) -> usize {
        usize::from(self == Self::FromOne)
    }

    /// Writes a move as its coordinates joined by commas.
    pub fn format_move(self, rules: &Rules, action: Move) -> String {
        let coordinate = |axis| rules.coordinate(Cell::new(action.index()), axis) + self.first();
        join((0..rules.move_size().len()).map(coordinate), ",")
    }
}
