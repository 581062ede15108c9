//! A record's moves, of which the last may be forbidden.

use nmoku_messages::message;

use super::format::damaged;
use super::{Ending, Record};
use crate::{Error, Move, Player, Position};

/// Other programs let a forbidden move be played, and end the game there. No position can hold one.
#[derive(Default)]
pub(super) struct Referee {
    foul: Option<(Player, Error)>,
}

impl Referee {
    /// Plays a move, and says whether it stands. A forbidden one is an error only if another follows.
    pub fn play(&mut self, position: &mut Position, action: Move) -> Result<bool, Error> {
        if let Some((_, cause)) = self.foul.take() {
            return Err(Error::new(cause.kind(), message!("record-past-foul", cause = cause.into_message())));
        }
        match position.play(action) {
            Err(cause) if position.foul(action).is_some() => {
                self.foul = Some((position.next_player(), cause))
            }
            played => return played.map(|_| true),
        }
        Ok(false)
    }

    pub fn has_foul(&self) -> bool {
        self.foul.is_some()
    }

    /// Makes a forbidden last move its player's forfeit, whatever result the file states.
    pub fn conclude(self, mut record: Record) -> Record {
        let Some((player, cause)) = self.foul else { return record };
        record.warnings.push(damaged(message!("record-ends-on-foul", cause = cause.into_message())));
        record.with_ending(Ending::Forfeited(player))
    }
}
