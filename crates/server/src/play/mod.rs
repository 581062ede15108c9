//! Games between people and the computer: who may do what, and who is told.

mod room;
mod view;

use nmoku::Position;

pub use room::{Rooms, Watcher};
pub use view::{GameView, Summaries};

use crate::game::{Game, Seat};
use crate::limits;
use crate::protocol::SeatChoice;
use crate::refusal::Refusal;
use crate::store::{self, Store};
use crate::visitor::{self, Visitor};

/// Starts a game, and returns its id.
pub async fn create(
    store: &Store,
    creator: Visitor,
    position: Position,
    seats: Vec<SeatChoice>,
) -> Result<String, Refusal> {
    let seats = seats.into_iter().map(|choice| Seat::chosen(choice, creator)).collect::<Result<_, _>>()?;
    let game = Game::new(visitor::new_game_id()?, position, seats)?;
    store.run(move |db| store::insert(db, &game, creator).map(|()| game.id)).await
}

/// A visitor's own games, the most recently played first.
pub async fn list(
    store: &Store,
    visitor: Option<Visitor>,
    limit: Option<usize>,
) -> Result<Summaries, Refusal> {
    let Some(visitor) = visitor else { return Ok(Summaries { games: Vec::new() }) };
    let limit = limit.unwrap_or(usize::MAX).min(limits::GAMES_OF_A_VISITOR);
    let listed = store.run(move |db| store::list(db, visitor, limit)).await?;
    crate::searches::off_thread(move || {
        let games = listed.into_iter().map(|game| view::Summary::new(game, visitor));
        Ok(Summaries { games: games.collect::<Result<_, _>>()? })
    })
    .await
}
