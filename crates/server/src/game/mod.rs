//! A table whose seats are held by visitors, and what each of them may do to it.

mod seat;
mod takeback;

use nmoku::engine::Level;
use nmoku::record::{Ending, Record};
use nmoku::table::Table;
use nmoku::{Move, Player, Position};
use nmoku_messages::message;
pub use seat::Seat;
use serde::Serialize;
pub use takeback::EndedTakeback;
use takeback::{Takeback, TakebackOutcome};

use crate::protocol::Seen;
use crate::refusal::{Code, Refusal};
use crate::visitor::Visitor;

/// How a game stands, which a list of games shows without replaying them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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
    /// How many times moves were taken back or redone. With the number of moves, it names a moment of the game.
    pub undos: u32,
    pub table: Table,
    pub seats: Vec<Seat>,
    /// Whose lists the game is in. It is deleted when it leaves the last.
    pub listed: Vec<Visitor>,
    pub rematch: Option<String>,
    pub takeback: Option<Takeback>,
    /// Until the next move.
    pub last_takeback: Option<EndedTakeback>,
}

/// The numbers of the players who have taken the game off their lists.
pub fn departed(seats: &[Seat], listed: &[Visitor]) -> Vec<usize> {
    let has_left =
        |number: &usize| seats[number - 1].holder().is_some_and(|holder| !listed.contains(&holder));
    (1..=seats.len()).filter(has_left).collect()
}

/// Whether someone gave up before the seats were full, which is nobody's win.
pub fn is_cancelled(seats: &[Seat], resigned: Option<usize>) -> bool {
    resigned.is_some() && seats.contains(&Seat::Open)
}

impl Game {
    /// A game that is in nobody's list yet.
    pub fn new(id: String, position: Position, seats: Vec<Seat>) -> Result<Self, Refusal> {
        let table = Table::new(position, seats.iter().map(Seat::at_table).collect())?;
        let (listed, rematch) = (Vec::new(), None);
        Ok(Self {
            id,
            revision: 0,
            undos: 0,
            table,
            seats,
            listed,
            rematch,
            takeback: None,
            last_takeback: None,
        })
    }

    /// Puts a new game in the lists of its creator and its players.
    pub fn created_by(mut self, creator: Visitor) -> Self {
        let holders: Vec<_> = self.seats.iter().filter_map(Seat::holder).collect();
        holders.into_iter().chain([creator]).for_each(|visitor| self.list(visitor));
        self
    }

    fn list(&mut self, visitor: Visitor) {
        if !self.listed.contains(&visitor) {
            self.listed.push(visitor);
        }
    }

    pub fn is_removed(&self) -> bool {
        self.listed.is_empty()
    }

    pub fn standing(&self) -> Standing {
        let ending = self.table.ending();
        let resigned = ending.and_then(Ending::quitter).map(Player::number);
        let winner = self.table.winner().filter(|_| !is_cancelled(&self.seats, resigned));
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
            resigned,
        }
    }

    pub fn record(&self) -> Record {
        let name = |seat: &Seat| match seat {
            Seat::Human { name, .. } if !name.is_empty() => name.clone(),
            _ => seat.at_table().to_string(),
        };
        let record = Record::new(self.table.position().clone()).with_seats(self.seats.iter().map(name));
        let ending = self.table.ending().filter(|_| !is_cancelled(&self.seats, self.standing().resigned));
        ending.into_iter().fold(record, Record::with_ending)
    }

    /// Whether the game is, or is about to be, between more than one screen.
    pub fn is_between_friends(&self) -> bool {
        let mut holders = self.seats.iter().filter_map(Seat::holder);
        let first = holders.next();
        self.seats.contains(&Seat::Open) || holders.any(|holder| Some(holder) != first)
    }

    /// The level that is to move, if it is the computer's turn.
    pub fn computer_to_move(&self) -> Option<Level> {
        let player = self.table.to_move().filter(|_| !self.is_removed())?;
        if let Seat::Computer(level) = self.seats[player.index()] { Some(level) } else { None }
    }

    fn holder(&self, player: Player) -> Option<Visitor> {
        self.seats[player.index()].holder()
    }

    pub fn ply(&self) -> usize {
        self.table.position().moves().len()
    }

    /// Who made, or would make, the move after this many.
    fn mover(&self, ply: usize) -> Player {
        self.table.rules().player_at(self.table.position().stone_count() - self.ply() + ply)
    }

    /// The visitor's player who moves soonest.
    pub fn next_player_of(&self, visitor: Visitor) -> Result<Player, Refusal> {
        let is_seated = self.seats.iter().any(|seat| seat.holder() == Some(visitor));
        let mut movers = (self.ply()..).map(|ply| self.mover(ply));
        let found = is_seated.then(|| movers.find(|&player| self.holder(player) == Some(visitor)));
        found.flatten().ok_or_else(|| Code::Forbidden.because(message!("not-seated")))
    }

    /// How many moves came before the visitor's last one, if they have moved.
    fn last_ply_of(&self, visitor: Visitor) -> Option<usize> {
        (0..self.ply()).rfind(|&ply| self.holder(self.mover(ply)) == Some(visitor))
    }

    /// Does what a visitor asked, unless the game has changed since they saw it. Taking part lists it again.
    ///
    /// The computer's moves are no such change: it does not wait for a request that is on its way.
    pub fn act<T>(
        &mut self,
        visitor: Visitor,
        seen: &Seen,
        action: impl FnOnce(&mut Self) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let is_computers = |ply| matches!(self.seats[self.mover(ply).index()], Seat::Computer(_));
        let is_current = seen.undos.is_none_or(|undos| undos == self.undos)
            && seen.ply.is_none_or(|ply| ply <= self.ply() && (ply..self.ply()).all(is_computers));
        if !is_current {
            return Err(Code::Stale.because(message!("game-changed")));
        }
        let result = action(self)?;
        if self.next_player_of(visitor).is_ok() {
            self.list(visitor);
        }
        Ok(result)
    }

    /// The player whose seat is on offer. None is, once the game has ended or while someone has left it.
    pub fn offered_seat(&self) -> Option<usize> {
        let is_inviting = !self.table.is_over() && departed(&self.seats, &self.listed).is_empty();
        self.seats.iter().position(|seat| is_inviting && *seat == Seat::Open).map(|index| index + 1)
    }

    pub fn sit(&mut self, visitor: Visitor, player: usize, name: &str) -> Result<(), Refusal> {
        let is_inviting = self.offered_seat().is_some();
        let seat = player.checked_sub(1).and_then(|index| self.seats.get_mut(index));
        let seat = seat.filter(|seat| is_inviting && **seat == Seat::Open);
        *seat.ok_or_else(|| Code::Stale.because(message!("seat-not-open")))? = Seat::human(visitor, name)?;
        Ok(())
    }

    /// Plays a move, if the game still has the `ply` moves that its sender saw.
    pub fn play(&mut self, visitor: Visitor, text: &str, ply: usize) -> Result<(), Refusal> {
        let player = self.next_player_of(visitor)?;
        if ply != self.ply() {
            return Err(Code::Stale.because(message!("position-changed")));
        }
        if self.table.to_move().is_some_and(|mover| mover != player) {
            return Err(Code::Forbidden.because(message!("not-your-turn")));
        }
        let action = self.table.rules().parse_move(text)?;
        self.end_takeback(TakebackOutcome::Lapsed, player);
        self.table.play(action)?;
        Ok(())
    }

    pub fn can_undo(&self, visitor: Visitor) -> bool {
        if !self.is_between_friends() {
            return self.next_player_of(visitor).is_ok() && self.table.can_undo();
        }
        let is_settled = self.rematch.is_some() || self.standing().resigned.is_some();
        !is_settled && self.takeback.is_none() && self.last_ply_of(visitor).is_some()
    }

    /// Takes back the visitor's last move and all since: at once, or when every friend has agreed.
    pub fn undo(&mut self, visitor: Visitor) -> Result<(), Refusal> {
        self.next_player_of(visitor)?;
        if !self.can_undo(visitor) {
            return Err(Code::Stale.because(message!("nothing-to-undo")));
        }
        let Some(to_ply) = self.last_ply_of(visitor).filter(|_| self.is_between_friends()) else {
            self.table.undo();
            (self.undos, self.rematch) = (self.undos + 1, None);
            return Ok(());
        };
        let is_friend = |&player: &Player| self.holder(player).is_some_and(|holder| holder != visitor);
        let waiting: Vec<_> = self.table.rules().players().filter(is_friend).collect();
        if waiting.is_empty() {
            self.rewind(to_ply);
            self.undos += 1;
        } else {
            self.takeback = Some(Takeback { by: self.mover(to_ply), waiting, to_ply });
            self.last_takeback = None;
        }
        Ok(())
    }

    /// Takes back moves until this many are left.
    pub fn rewind(&mut self, to_ply: usize) {
        for ply in (to_ply..self.ply()).rev() {
            self.table.undo_for(self.mover(ply));
        }
    }

    pub fn can_redo(&self, visitor: Visitor) -> bool {
        !self.is_between_friends() && self.next_player_of(visitor).is_ok() && self.table.can_redo()
    }

    pub fn redo(&mut self, visitor: Visitor) -> Result<(), Refusal> {
        self.next_player_of(visitor)?;
        if !self.can_redo(visitor) {
            return Err(Code::Stale.because(message!("nothing-to-redo")));
        }
        self.table.redo();
        self.undos += 1;
        Ok(())
    }

    /// The moves that redo would replay, in order.
    pub fn undone(&self) -> Vec<Move> {
        let mut table = self.table.clone();
        if self.standing().resigned.is_some() {
            // This withdraws the resignation alone.
            table.undo();
        }
        while table.redo() > 0 {}
        table.position().moves().skip(self.ply()).collect()
    }

    /// The moves after the first `ply`, as text.
    pub fn moves_after(&self, ply: usize) -> Vec<String> {
        self.table.position().moves().skip(ply).map(|action| self.table.rules().format_move(action)).collect()
    }

    /// Agrees to a takeback, or ends it. Whoever asked for it may end it too. `by` is who the visitor saw ask.
    pub fn answer_takeback(
        &mut self,
        visitor: Visitor,
        accept: bool,
        by: Option<usize>,
    ) -> Result<(), Refusal> {
        let player = self.next_player_of(visitor)?;
        let asked = self.takeback.clone().filter(|takeback| by.is_none_or(|by| by == takeback.by.number()));
        let mut takeback = asked.ok_or_else(|| Code::Stale.because(message!("no-takeback")))?;
        takeback.waiting.retain(|&player| self.holder(player) != Some(visitor));
        match accept {
            true if takeback.waiting.is_empty() => {
                self.end_takeback(TakebackOutcome::Allowed, player);
                self.rewind(takeback.to_ply);
                self.undos += 1;
            }
            true => self.takeback = Some(takeback),
            false if self.holder(takeback.by) == Some(visitor) => {
                self.end_takeback(TakebackOutcome::Withdrawn, takeback.by);
            }
            false => self.end_takeback(TakebackOutcome::Declined, player),
        }
        Ok(())
    }

    /// Notes what became of the request, or with none clears the last note.
    fn end_takeback(&mut self, outcome: TakebackOutcome, ended_by: Player) {
        self.last_takeback = self.takeback.take().map(|takeback| EndedTakeback {
            outcome,
            by: takeback.by.number(),
            ended_by: ended_by.number(),
            moves: self.moves_after(takeback.to_ply),
        });
    }

    /// Resigns for one of the visitor's players, by default the one who moves soonest.
    pub fn resign(&mut self, visitor: Visitor, player: Option<usize>) -> Result<(), Refusal> {
        let next = self.next_player_of(visitor)?;
        let mut own = self.table.rules().players().filter(|&each| self.holder(each) == Some(visitor));
        let named = own.find(|each| each.number() == player.unwrap_or(next.number()));
        self.table.resign(named.ok_or_else(|| Code::Forbidden.because(message!("not-your-seat")))?)?;
        (self.takeback, self.last_takeback) = (None, None);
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
        Ok(Self::new(id, self.table.position().start(), seats)?.created_by(visitor))
    }
}
