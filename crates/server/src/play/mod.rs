//! Games between people and the computer: who may do what, and who is told.

mod game;
mod room;
mod view;

use nmoku::Position;

pub use game::{Game, Seat, Standing};
pub use room::{Rooms, Watcher};

use crate::protocol::SeatChoice;
use crate::refusal::Refusal;
use crate::visitor::{self, Visitor};
use crate::{App, limits, store};

/// Starts a game, and returns its id.
pub async fn create(
    app: &App,
    creator: Visitor,
    position: Position,
    seats: Vec<SeatChoice>,
) -> Result<String, Refusal> {
    let seats = seats.into_iter().map(|choice| Seat::chosen(choice, creator)).collect::<Result<_, _>>()?;
    let game = Game::new(visitor::new_game_id()?, position, seats)?;
    app.store.run(move |db| store::insert(db, &game, creator).map(|()| game.id)).await
}

/// A visitor's own games, the most recently played first.
pub async fn list(
    app: &App,
    visitor: Option<Visitor>,
    limit: Option<usize>,
) -> Result<Vec<view::Summary>, Refusal> {
    let Some(visitor) = visitor else { return Ok(Vec::new()) };
    let limit = limit.unwrap_or(usize::MAX).min(limits::GAMES_OF_A_VISITOR);
    let listed = app.store.run(move |db| store::list(db, visitor, limit)).await?;
    crate::searches::off_thread(move || {
        listed.into_iter().map(|game| view::Summary::new(game, visitor)).collect()
    })
    .await
}
