//! A table whose seats are held by visitors, and what each of them may do to it.

use nmoku::engine::Level;
use nmoku::record::{Ending, Record};
use nmoku::table::{self, Table};
use nmoku::{Player, Position};
use nmoku_messages::message;
use serde::Serialize;

use crate::limits;
use crate::protocol::SeatChoice;
use crate::refusal::{Code, Refusal};
use crate::visitor::Visitor;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seat {
    Human {
        holder: Visitor,
        name: String,
    },
    Computer(Level),
    /// Waiting for whoever follows the invitation.
    Open,
}

impl Seat {
    pub fn chosen(choice: SeatChoice, chooser: Visitor) -> Result<Self, Refusal> {
        match choice {
            SeatChoice::Human { name } => Self::human(chooser, &name),
            SeatChoice::Open => Ok(Self::Open),
            SeatChoice::Computer { level } => Level::new(level)
                .map(Self::Computer)
                .ok_or_else(|| Code::Invalid.because(message!("no-such-level", last = Level::MAX.number()))),
        }
    }

    fn human(holder: Visitor, name: &str) -> Result<Self, Refusal> {
        // Control characters and direction overrides would spill out of a name into the text around it.
        let is_harmless =
            |c: &char| !c.is_control() && !matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        let words = name.split_whitespace().collect::<Vec<_>>().join(" ");
        let name: String = words.chars().filter(is_harmless).collect();
        if name.chars().count() > limits::NAME_CHARACTERS {
            return Err(Code::Limit.because(message!("name-too-long", limit = limits::NAME_CHARACTERS)));
        }
        Ok(Self::Human { holder, name })
    }

    pub fn holder(&self) -> Option<Visitor> {
        if let Self::Human { holder, .. } = self { Some(*holder) } else { None }
    }

    fn at_table(&self) -> table::Seat {
        if let Self::Computer(level) = self { table::Seat::Level(*level) } else { table::Seat::Human }
    }
}

/// A request to take back a player's last move. It lapses with the next move.
#[derive(Clone, Debug)]
pub struct Takeback {
    pub by: Player,
    pub waiting: Vec<Player>,
}

/// How a game stands, which a list of games shows without replaying them.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Standing {
    #[cfg_attr(test, ts(type = r#""playing" | "won" | "drawn" | "abandoned""#))]
    pub status: String,
    pub to_move: Option<usize>,
    pub winner: Option<usize>,
    pub resigned: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Game {
    pub id: String,
    /// How many times the game has been saved.
    pub revision: i64,
    pub table: Table,
    pub seats: Vec<Seat>,
    pub rematch: Option<String>,
    pub takeback: Option<Takeback>,
}

impl Game {
    pub fn new(id: String, position: Position, seats: Vec<Seat>) -> Result<Self, Refusal> {
        let table = Table::new(position, seats.iter().map(Seat::at_table).collect())?;
        Ok(Self { id, revision: 0, table, seats, rematch: None, takeback: None })
    }

    pub fn standing(&self) -> Standing {
        let (ending, winner) = (self.table.ending(), self.table.winner());
        let status = match ending {
            None => "playing",
            Some(Ending::Drawn) => "drawn",
            Some(_) if winner.is_some() => "won",
            Some(_) => "abandoned",
        };
        Standing {
            status: status.to_owned(),
            to_move: self.table.to_move().map(Player::number),
            winner: winner.map(Player::number),
            resigned: ending.and_then(Ending::quitter).map(Player::number),
        }
    }

    pub fn record(&self) -> Record {
        let name = |seat: &Seat| match seat {
            Seat::Human { name, .. } if !name.is_empty() => name.clone(),
            _ => seat.at_table().to_string(),
        };
        let record = Record::new(self.table.position().clone()).with_seats(self.seats.iter().map(name));
        self.table.ending().into_iter().fold(record, Record::with_ending)
    }

    /// Whether the game is, or is about to be, between more than one screen.
    pub fn is_between_friends(&self) -> bool {
        let mut holders = self.seats.iter().filter_map(Seat::holder);
        let first = holders.next();
        self.seats.contains(&Seat::Open) || holders.any(|holder| Some(holder) != first)
    }

    /// The level that is to move, if it is the computer's turn.
    pub fn computer_to_move(&self) -> Option<Level> {
        if let Seat::Computer(level) = self.seats[self.table.to_move()?.index()] { Some(level) } else { None }
    }

    fn holder(&self, player: Player) -> Option<Visitor> {
        self.seats[player.index()].holder()
    }

    /// The players, from the one whose turn it is or would be.
    fn players_from_next(&self) -> impl DoubleEndedIterator<Item = Player> + use<> {
        let (count, stones) = (self.seats.len(), self.table.position().stone_count());
        (0..count).filter_map(move |ahead| Player::new((stones + ahead) % count + 1))
    }

    /// The visitor's player who moves soonest.
    fn next_player_of(&self, visitor: Visitor) -> Result<Player, Refusal> {
        let mut players = self.players_from_next();
        let found = players.find(|&player| self.holder(player) == Some(visitor));
        found.ok_or_else(|| Code::Forbidden.because(message!("not-seated")))
    }

    /// The visitor's player who moved last, if any has moved.
    fn last_mover_of(&self, visitor: Visitor) -> Option<Player> {
        let mut movers = self.players_from_next().rev().take(self.table.position().moves().len());
        movers.find(|&player| self.holder(player) == Some(visitor))
    }

    pub fn sit(&mut self, visitor: Visitor, player: usize, name: &str) -> Result<(), Refusal> {
        let seat = player.checked_sub(1).and_then(|index| self.seats.get_mut(index));
        let seat = seat.filter(|seat| **seat == Seat::Open);
        *seat.ok_or_else(|| Code::Stale.because(message!("seat-not-open")))? = Seat::human(visitor, name)?;
        Ok(())
    }

    /// Plays a move, if the game still has the `ply` moves that its sender saw.
    pub fn play(&mut self, visitor: Visitor, text: &str, ply: usize) -> Result<(), Refusal> {
        self.next_player_of(visitor)?;
        if ply != self.table.position().moves().len() {
            return Err(Code::Stale.because(message!("position-changed")));
        }
        if self.table.to_move().is_some_and(|player| self.holder(player) != Some(visitor)) {
            return Err(Code::Forbidden.because(message!("not-your-turn")));
        }
        self.table.play(self.table.rules().parse_move(text)?)?;
        self.takeback = None;
        Ok(())
    }

    pub fn can_undo(&self, visitor: Visitor) -> bool {
        if !self.is_between_friends() {
            return self.next_player_of(visitor).is_ok() && self.table.can_undo();
        }
        let is_settled = self.rematch.is_some() || self.standing().resigned.is_some();
        !is_settled && self.takeback.is_none() && self.last_mover_of(visitor).is_some()
    }

    /// Takes back the visitor's last move and all since: at once, or when every friend has agreed.
    pub fn undo(&mut self, visitor: Visitor) -> Result<(), Refusal> {
        self.next_player_of(visitor)?;
        if !self.can_undo(visitor) {
            return Err(Code::Stale.because(message!("nothing-to-undo")));
        }
        match self.last_mover_of(visitor).filter(|_| self.is_between_friends()) {
            Some(by) => {
                let seated = self.table.rules().players().filter(|&player| self.holder(player).is_some());
                self.takeback = Some(Takeback { by, waiting: seated.collect() });
                self.answer_takeback(visitor, true)
            }
            None => {
                self.table.undo();
                self.rematch = None;
                Ok(())
            }
        }
    }

    /// Agrees to a takeback, or ends it. Whoever asked for it may end it too.
    pub fn answer_takeback(&mut self, visitor: Visitor, accept: bool) -> Result<(), Refusal> {
        self.next_player_of(visitor)?;
        let mut takeback =
            self.takeback.take().ok_or_else(|| Code::Stale.because(message!("no-takeback")))?;
        takeback.waiting.retain(|&player| self.holder(player) != Some(visitor));
        if accept && takeback.waiting.is_empty() {
            self.table.undo_for(takeback.by);
        } else if accept {
            self.takeback = Some(takeback);
        }
        Ok(())
    }

    pub fn resign(&mut self, visitor: Visitor) -> Result<(), Refusal> {
        self.table.resign(self.next_player_of(visitor)?)?;
        self.takeback = None;
        Ok(())
    }

    /// The same game again with the same people, each moving one place earlier.
    pub fn again(&self, visitor: Visitor, id: String) -> Result<Self, Refusal> {
        if self.seats.iter().any(|seat| seat.holder().is_some()) {
            self.next_player_of(visitor)?;
        }
        if !self.table.is_over() {
            return Err(Code::Stale.because(message!("rematch-too-early")));
        }
        let mut seats = self.seats.clone();
        seats.rotate_left(1);
        Self::new(id, self.table.position().start(), seats)
    }
}
