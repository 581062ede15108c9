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
    /// This player took too long over a move, broke down or broke the rules.
    Forfeited(Player),
    /// This player's clock ran out.
    OutOfTime(Player),
}

impl Ending {
    /// Who won. When one of three or more players resigns, forfeits or runs out of time, nobody has.
    pub fn winner(self, rules: &Rules) -> Option<Player> {
        match self {
            Self::Won(winner) => Some(winner),
            Self::Resigned(loser) | Self::Forfeited(loser) | Self::OutOfTime(loser) => {
                rules.schedule().opponent(loser)
            }
            Self::Drawn => None,
        }
    }

    /// The word that records use: `line`, `full-board`, `resignation`, `forfeit` or `time`.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Won(_) => "line",
            Self::Drawn => "full-board",
            Self::Resigned(_) => "resignation",
            Self::Forfeited(_) => "forfeit",
            Self::OutOfTime(_) => "time",
        }
    }

    /// The player who resigned, forfeited or ran out of time.
    pub fn quitter(self) -> Option<Player> {
        match self {
            Self::Resigned(player) | Self::Forfeited(player) | Self::OutOfTime(player) => Some(player),
            Self::Won(_) | Self::Drawn => None,
        }
    }

    pub(crate) fn on_board(position: &Position) -> Option<Self> {
        match position.status() {
            Status::Playing => None,
            Status::Won(winner) => Some(Self::Won(winner)),
            Status::Drawn => Some(Self::Drawn),
        }
    }
}
