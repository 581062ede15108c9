//! The result of a game, on the board or off it.

use crate::{Player, Position, Rules, Status};

/// How a game ended.
///
/// ```
/// let record = nmoku::record::Record::new(nmoku::Position::parse(&"connect4".parse()?, "1212121")?);
/// assert_eq!(record.ending().map(|ending| ending.reason()), Some("line"));
/// # Ok::<(), nmoku::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// This player won on the board.
    Won(Player),
    /// The board filled up with no line.
    Drawn,
    /// This player gave up.
    Resigned(Player),
    /// This player ran out of time, broke down or broke the rules.
    Forfeited(Player),
}

impl Ending {
    /// Who won. When one of three or more players resigns or forfeits, nobody has.
    pub fn winner(self, rules: &Rules) -> Option<Player> {
        match self {
            Self::Won(winner) => Some(winner),
            Self::Resigned(loser) | Self::Forfeited(loser) => rules.schedule().opponent(loser),
            Self::Drawn => None,
        }
    }

    /// The word that records use: `line`, `full-board`, `resignation` or `forfeit`.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Won(_) => "line",
            Self::Drawn => "full-board",
            Self::Resigned(_) => "resignation",
            Self::Forfeited(_) => "forfeit",
        }
    }

    /// The player who resigned or forfeited.
    pub fn quitter(self) -> Option<Player> {
        if let Self::Resigned(player) | Self::Forfeited(player) = self { Some(player) } else { None }
    }

    pub(crate) fn on_board(position: &Position) -> Option<Self> {
        match position.status() {
            Status::Playing => None,
            Status::Won(winner) => Some(Self::Won(winner)),
            Status::Drawn => Some(Self::Drawn),
        }
    }
}
