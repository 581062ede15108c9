//! A game as it is written, and the limits that it must keep.

use nmoku_messages::{Message, message};

use super::ids::MAX_PLAYERS;
use crate::{Error, ErrorKind};

/// Every rule of a game. A new field must be given its place in `Traits::new` and `Schedule::new`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Options {
    pub size: Vec<usize>,
    pub k: usize,
    pub players: usize,
    pub gravity: bool,
    /// A bit an axis.
    pub wrap: u16,
    pub exact: bool,
    pub misere: bool,
    pub renju: bool,
    pub caro: bool,
    /// The stones of the game's first turn, and of every later one.
    pub stones: (usize, usize),
}

pub(super) const MAX_CELLS: usize = 1 << 20;

impl Options {
    /// A board with no option set, and k still to be chosen.
    pub fn plain(size: &[usize]) -> Self {
        Self {
            size: size.to_vec(),
            k: 0,
            players: 2,
            gravity: false,
            wrap: 0,
            exact: false,
            misere: false,
            renju: false,
            caro: false,
            stones: (1, 1),
        }
    }

    pub fn longest_side(&self) -> usize {
        self.size.iter().copied().max().unwrap_or(0)
    }

    pub fn check(&self) -> Result<(), Error> {
        let invalid = |message: Message| Err(Error::new(ErrorKind::Game, message));
        if !(2..=self.longest_side()).contains(&self.k) {
            return Err(Error::new(ErrorKind::Limit, message!("game-bad-k", longest = self.longest_side())));
        }
        if !(2..=MAX_PLAYERS).contains(&self.players) {
            return Err(Error::new(ErrorKind::Limit, message!("game-bad-players", limit = MAX_PLAYERS)));
        }
        if self.gravity && self.size.len() < 2 {
            return invalid(message!("game-gravity-needs-axes"));
        }
        if self.misere && self.players != 2 {
            return invalid(message!("game-misere-needs-two"));
        }
        if ![self.stones.0, self.stones.1].iter().all(|stones| (1..=MAX_CELLS).contains(stones)) {
            return Err(Error::new(ErrorKind::Limit, message!("game-bad-stones")));
        }
        if self.renju
            && (self.size.len() != 2 || *self != Self { k: 5, renju: true, ..Self::plain(&self.size) })
        {
            return invalid(message!("game-renju-alone"));
        }
        for (axis, &side) in self.size.iter().enumerate().filter(|(axis, _)| self.wrap >> axis & 1 == 1) {
            if self.gravity && axis + 1 == self.size.len() {
                return invalid(message!("game-wrap-gravity", axis = axis + 1));
            }
            if side < 3 {
                return invalid(message!("game-wrap-short", axis = axis + 1));
            }
        }
        Ok(())
    }
}
