//! A game as one visitor may see it: nothing here could let them take another's seat.

use serde::Serialize;

use crate::game::{Game, Seat, Standing};
use crate::refusal::Refusal;
use crate::store::Listed;
use crate::views::{PositionView, RulesView};
use crate::visitor::Visitor;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Seat"))]
struct SeatView {
    #[cfg_attr(test, ts(type = r#""human" | "computer" | "open""#))]
    kind: &'static str,
    name: String,
    level: Option<usize>,
    yours: bool,
    online: bool,
}

fn seat_views(seats: &[Seat], viewer: Option<Visitor>, watchers: &[Option<Visitor>]) -> Vec<SeatView> {
    let view = |seat: &Seat| {
        let (kind, name, level) = match seat {
            Seat::Human { name, .. } => ("human", name.clone(), None),
            Seat::Computer(level) => ("computer", String::new(), Some(level.number())),
            Seat::Open => ("open", String::new(), None),
        };
        let holder = seat.holder();
        let is_held = holder.is_some();
        SeatView {
            kind,
            name,
            level,
            yours: is_held && holder == viewer,
            online: is_held && watchers.contains(&holder),
        }
    };
    seats.iter().map(view).collect()
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Takeback"))]
struct TakebackView {
    by: usize,
    waiting: Vec<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Game"))]
pub struct GameView<'a> {
    id: &'a str,
    position: &'a PositionView,
    seats: Vec<SeatView>,
    #[serde(flatten)]
    standing: Standing,
    friends: bool,
    can_undo: bool,
    takeback: Option<TakebackView>,
    rematch: Option<&'a str>,
    spectators: usize,
}

impl<'a> GameView<'a> {
    pub fn new(
        game: &'a Game,
        position: &'a PositionView,
        viewer: Option<Visitor>,
        watchers: &[Option<Visitor>],
    ) -> Self {
        let is_seated = |watcher: Option<Visitor>| {
            watcher.is_some() && game.seats.iter().any(|seat| seat.holder() == watcher)
        };
        Self {
            id: &game.id,
            position,
            seats: seat_views(&game.seats, viewer, watchers),
            standing: game.standing(),
            friends: game.is_between_friends(),
            can_undo: viewer.is_some_and(|viewer| game.can_undo(viewer)),
            takeback: game.takeback.as_ref().map(|takeback| TakebackView {
                by: takeback.by.number(),
                waiting: takeback.waiting.iter().map(|player| player.number()).collect(),
            }),
            rematch: game.rematch.as_deref(),
            spectators: watchers.iter().filter(|&&watcher| !is_seated(watcher)).count(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Summary {
    id: String,
    rules: RulesView,
    seats: Vec<SeatView>,
    #[serde(flatten)]
    standing: Standing,
    plies: usize,
    /// Seconds since 1970.
    updated: i64,
}

impl Summary {
    pub fn new(listed: Listed, viewer: Visitor) -> Result<Self, Refusal> {
        let Listed { id, game, seats, standing, plies, updated } = listed;
        let (rules, seats) = (RulesView::new(&game.parse()?), seat_views(&seats, Some(viewer), &[]));
        Ok(Self { id, rules, seats, standing, plies, updated })
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Summaries {
    pub games: Vec<Summary>,
}
