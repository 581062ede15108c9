//! The games that somebody is watching. Only these are in memory, and only in these does the computer think.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use nmoku::Move;
use nmoku::engine::{Engine, Level};
use nmoku::record::Record;
use nmoku_messages::message;
use tokio::sync::{Mutex, watch};

use super::view::GameView;
use crate::game::Game;
use crate::limits;
use crate::protocol::Seen;
use crate::refusal::{Code, Refusal};
use crate::searches::{Searches, off_thread};
use crate::store::{self, Store};
use crate::views::PositionView;
use crate::visitor::{self, Visitor};

/// The least that the computer takes, so that the move before its own can be seen to land.
const PAUSE: Duration = Duration::from_millis(450);
const RETRY: Duration = Duration::from_secs(2);

pub struct Rooms {
    open: Mutex<HashMap<String, Arc<Room>>>,
    store: Store,
    searches: Arc<Searches>,
}

impl Rooms {
    pub fn new(store: Store, searches: Arc<Searches>) -> Self {
        Self { open: Mutex::default(), store, searches }
    }
}

/// A game as it is on disk.
struct Saved {
    game: Game,
    position: PositionView,
}

impl Saved {
    fn new(game: Game) -> Arc<Self> {
        Arc::new(Self { position: PositionView::new(game.table.position()), game })
    }
}

#[derive(Clone)]
struct State {
    saved: Arc<Saved>,
    watchers: Vec<Option<Visitor>>,
}

struct Room {
    state: watch::Sender<State>,
    /// Held from reading the game until its change is published.
    changing: Mutex<()>,
}

impl Room {
    fn saved(&self) -> Arc<Saved> {
        self.state.borrow().saved.clone()
    }

    /// Changes a copy of the game, commits that, and only then lets anyone see it.
    ///
    /// The edit may return a new game that belongs in the same commit, with whoever started it.
    async fn change(
        &self,
        rooms: &Rooms,
        edit: impl FnOnce(&mut Game) -> Result<Option<(Game, Visitor)>, Refusal>,
    ) -> Result<(), Refusal> {
        let _turn = self.changing.lock().await;
        let before = self.saved();
        refuse_if_removed(&before.game)?;
        let mut game = before.game.clone();
        let sequel = edit(&mut game)?;
        game.revision += 1;
        let saved = Saved::new(game);
        let after = saved.clone();
        rooms
            .store
            .run(move |db| {
                sequel.map_or(Ok(()), |(game, creator)| store::insert(db, &game, creator))?;
                store::update(db, &before.game, &after.game)
            })
            .await?;
        self.state.send_modify(|state| state.saved = saved);
        Ok(())
    }

    /// Plays the computer's moves, and closes the room when its last watcher has left.
    async fn attend(self: Arc<Self>, rooms: Arc<Rooms>) {
        let mut changes = self.state.subscribe();
        loop {
            let saved = self.saved();
            let computer = async {
                match saved.game.computer_to_move() {
                    Some(level) => think(&rooms, &saved.game, level).await,
                    None => std::future::pending().await,
                }
            };
            let is_outdated = |state: &State| state.watchers.is_empty() || !Arc::ptr_eq(&state.saved, &saved);
            let thought = tokio::select! {
                biased;
                _ = changes.wait_for(is_outdated) => None,
                action = computer => Some(action),
            };
            if let Some(action) = thought {
                let play = |game: &mut Game| {
                    if game.revision != saved.game.revision {
                        return Err(Code::Stale.because(message!("position-changed")));
                    }
                    game.table.play(action?)?;
                    // The computer cannot wait for an answer, so its move leaves a takeback standing.
                    Ok(None)
                };
                if self.change(&rooms, play).await.is_err() {
                    let _ = tokio::time::timeout(RETRY, changes.wait_for(is_outdated)).await;
                }
            } else if self.state.borrow().watchers.is_empty() {
                // Watchers join under this lock, so none can come between the second look and the removal.
                let mut open = rooms.open.lock().await;
                if self.state.borrow().watchers.is_empty() {
                    open.remove(&saved.game.id);
                    return;
                }
            }
        }
    }
}

fn refuse_if_removed(game: &Game) -> Result<(), Refusal> {
    if game.is_removed() { Err(Code::NotFound.because(message!("game-removed"))) } else { Ok(()) }
}

async fn think(rooms: &Rooms, game: &Game, level: Level) -> Result<Move, Refusal> {
    let position = game.table.position().clone();
    let search = rooms.searches.moves.run(limits::MOVE_TIME, move |controls, _| {
        Engine::new(position.rules(), controls).best_move(&position, level)
    });
    tokio::join!(search, tokio::time::sleep(PAUSE)).0
}

/// One connection's place in a room.
pub struct Watcher {
    room: Arc<Room>,
    changes: watch::Receiver<State>,
    visitor: Option<Visitor>,
}

impl Watcher {
    pub async fn join(rooms: &Arc<Rooms>, id: &str, visitor: Option<Visitor>) -> Result<Self, Refusal> {
        Self::enter(rooms, id, visitor, limits::WATCHERS_OF_A_GAME).await
    }

    /// Enters for one request, which a full room does not refuse.
    pub async fn visit(rooms: &Arc<Rooms>, id: &str, visitor: Option<Visitor>) -> Result<Self, Refusal> {
        Self::enter(rooms, id, visitor, usize::MAX).await
    }

    async fn enter(
        rooms: &Arc<Rooms>,
        id: &str,
        visitor: Option<Visitor>,
        limit: usize,
    ) -> Result<Self, Refusal> {
        let mut open = rooms.open.lock().await;
        let room = match open.get(id) {
            Some(room) => room.clone(),
            None => {
                let wanted = id.to_owned();
                let stored = rooms.store.run(move |db| store::load(db, &wanted)).await?;
                let saved = off_thread(move || stored.restore().map(Saved::new)).await?;
                let state = watch::Sender::new(State { saved, watchers: Vec::new() });
                let room = Arc::new(Room { state, changing: Mutex::new(()) });
                open.insert(id.to_owned(), room.clone());
                tokio::spawn(room.clone().attend(rooms.clone()));
                room
            }
        };
        let State { saved, watchers } = room.state.borrow().clone();
        refuse_if_removed(&saved.game)?;
        // A crowd of spectators must not keep a player out.
        let is_awaited = visitor.is_some()
            && !watchers.contains(&visitor)
            && saved.game.seats.iter().any(|seat| seat.holder() == visitor);
        if watchers.len() >= limit && !is_awaited {
            return Err(Code::Busy.because(message!("too-many-watchers", limit = limit)));
        }
        let changes = room.state.subscribe();
        room.state.send_modify(|state| state.watchers.push(visitor));
        Ok(Self { room, changes, visitor })
    }

    pub async fn changed(&mut self) {
        // The room holds the sender and this watcher holds the room, so the channel cannot close.
        let _ = self.changes.changed().await;
    }

    pub fn has_news(&self) -> bool {
        self.changes.has_changed().unwrap_or(false)
    }

    /// Shows the game as this watcher may see it, and counts it as seen.
    pub fn read<T>(&mut self, reader: impl FnOnce(GameView<'_>) -> T) -> T {
        let State { saved, watchers } = self.changes.borrow_and_update().clone();
        reader(GameView::new(&saved.game, &saved.position, self.visitor, &watchers))
    }

    pub fn is_in(&self, id: &str) -> bool {
        self.room.saved().game.id == id
    }

    pub fn record(&self) -> Record {
        self.room.saved().game.record()
    }

    pub async fn change(
        &self,
        rooms: &Rooms,
        edit: impl FnOnce(&mut Game) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        self.room.change(rooms, |game| edit(game).map(|()| None)).await
    }

    /// The id of the game's rematch. The first player to ask starts it, and the others find it.
    pub async fn rematch(
        &self,
        rooms: &Rooms,
        visitor: Visitor,
        seen: &Seen,
        token: Option<&str>,
    ) -> Result<String, Refusal> {
        let mut id = visitor::new_game_id(visitor, token)?;
        let start = |game: &mut Game| {
            let sequel = game.again(visitor, id.clone())?;
            if let Some(started) = game.rematch.as_ref().filter(|_| game.is_between_friends()) {
                id.clone_from(started);
                return Ok(None);
            }
            (game.rematch, game.takeback, game.last_takeback) = (Some(id.clone()), None, None);
            Ok(Some((sequel, visitor)))
        };
        self.room.change(rooms, |game| game.act(visitor, seen, start)).await?;
        Ok(id)
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.room.state.send_modify(|state| {
            if let Some(index) = state.watchers.iter().position(|&watcher| watcher == self.visitor) {
                state.watchers.swap_remove(index);
            }
        });
    }
}
