//! Games to rows and back.

use nmoku::engine::Level;
use nmoku::{Player, Position};
use nmoku_messages::message;
use rusqlite::{Connection, OptionalExtension, Params, Row, params};

use crate::game::{Game, Seat, Standing};
use crate::refusal::{Code, Refusal};
use crate::visitor::Visitor;
use crate::{limits, views};

/// A game as it was read. Replaying it is left to the caller, so that the store's thread stays free.
pub struct Stored {
    id: String,
    game: String,
    moves: String,
    undone: String,
    revision: i64,
    undos: u32,
    listed: Vec<Visitor>,
    rematch: Option<String>,
    resigned: Option<usize>,
    seats: Vec<Seat>,
}

impl Stored {
    pub fn restore(self) -> Result<Game, Refusal> {
        let mut game = Game::new(self.id, Position::parse(&self.game.parse()?, &self.moves)?, self.seats)?;
        let ply = game.ply();
        for text in self.undone.split_whitespace() {
            game.table.play(game.table.rules().parse_move(text)?)?;
        }
        game.rewind(ply);
        if let Some(player) = self.resigned.and_then(Player::new) {
            game.table.resign(player)?;
        }
        Ok(Game {
            revision: self.revision,
            undos: self.undos,
            listed: self.listed,
            rematch: self.rematch,
            ..game
        })
    }
}

/// A line of a visitor's list.
pub struct Listed {
    pub id: String,
    pub game: String,
    pub seats: Vec<Seat>,
    pub listed: Vec<Visitor>,
    pub standing: Standing,
    pub plies: usize,
    pub updated: i64,
}

fn execute(db: &Connection, sql: &str, values: impl Params) -> rusqlite::Result<usize> {
    db.prepare_cached(sql)?.execute(values)
}

fn rows<T>(
    db: &Connection,
    sql: &str,
    values: impl Params,
    read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
) -> rusqlite::Result<Vec<T>> {
    db.prepare_cached(sql)?.query_map(values, read)?.collect()
}

fn count(db: &Connection, sql: &str, values: impl Params) -> rusqlite::Result<usize> {
    db.prepare_cached(sql)?.query_row(values, |row| row.get::<_, u32>(0)).map(|count| count as usize)
}

fn number(row: &Row<'_>, column: &str) -> rusqlite::Result<Option<usize>> {
    Ok(row.get::<_, Option<u32>>(column)?.map(|number| number as usize))
}

/// Adds a game, unless an earlier copy of the same request has.
pub fn insert(db: &Connection, game: &Game, creator: Visitor) -> Result<(), Refusal> {
    if count(db, "SELECT count(*) FROM games WHERE id = ?", [&game.id])? > 0 {
        return Ok(());
    }
    if count(db, "SELECT count(*) FROM games", [])? >= limits::GAMES {
        return Err(Code::Limit.because(message!("too-many-games", limit = limits::GAMES)));
    }
    if count(db, "SELECT count(*) FROM listings WHERE visitor = ?", [creator.0])?
        >= limits::GAMES_OF_A_VISITOR
    {
        return Err(Code::Limit.because(message!("too-many-own-games", limit = limits::GAMES_OF_A_VISITOR)));
    }
    let values = params![game.id, game.table.rules().to_string(), views::start_text(game.table.position())];
    execute(db, "INSERT INTO games (id, game, start) VALUES (?, ?, ?)", values)?;
    let key = write_standing(db, game, game.revision, true)?;
    write_listings(db, key, &[], &game.listed)?;
    write_seats(db, key, &[], &game.seats)?;
    Ok(write_moves(db, key, game, 0)?)
}

/// Writes what differs between two states of a game.
pub fn update(db: &Connection, before: &Game, after: &Game) -> Result<(), Refusal> {
    let is_played =
        (before.ply(), before.standing(), &before.seats) != (after.ply(), after.standing(), &after.seats);
    let key = write_standing(db, after, before.revision, is_played)?;
    if after.is_removed() {
        return Ok(execute(db, "DELETE FROM games WHERE key = ?", [key]).map(drop)?);
    }
    write_listings(db, key, &before.listed, &after.listed)?;
    write_seats(db, key, &before.seats, &after.seats)?;
    let pairs = before.table.position().moves().zip(after.table.position().moves());
    Ok(write_moves(db, key, after, pairs.take_while(|(old, new)| old == new).count())?)
}

/// Returns the game's key. It fails if the game was deleted, or another server on this database changed it.
fn write_standing(
    db: &Connection,
    game: &Game,
    expected_revision: i64,
    is_played: bool,
) -> Result<i64, Refusal> {
    let (Standing { status, to_move, winner, resigned }, position) = (game.standing(), game.table.position());
    let [to_move, winner, resigned] =
        [to_move, winner, resigned].map(|player| player.map(|number| number as u32));
    let mut statement = db.prepare_cached(
        "UPDATE games SET revision = ?, rematch = ?, resigned = ?, status = ?, to_move = ?, winner = ?,
             plies = ?, stones = ?, friends = ?, undos = ?, undone = ?,
             updated = iif(?, unixepoch('subsec'), updated)
         WHERE id = ? AND revision = ? RETURNING key",
    )?;
    let (plies, stones, friends) =
        (position.moves().len() as u32, position.stone_count() as u32, game.is_between_friends());
    let undone: Vec<_> =
        game.undone().into_iter().map(|action| position.rules().format_move(action)).collect();
    let values = params![
        game.revision,
        game.rematch,
        resigned,
        status,
        to_move,
        winner,
        plies,
        stones,
        friends,
        game.undos,
        undone.join(" "),
        is_played,
        game.id,
        expected_revision
    ];
    let key = statement.query_row(values, |row| row.get(0)).optional()?;
    key.ok_or_else(|| Code::Failed.because(message!("changed-elsewhere")))
}

fn write_seats(db: &Connection, key: i64, before: &[Seat], after: &[Seat]) -> rusqlite::Result<()> {
    for (index, seat) in after.iter().enumerate().filter(|&(index, seat)| before.get(index) != Some(seat)) {
        let (name, level) = match seat {
            Seat::Human { name, .. } => (Some(name), None),
            Seat::Computer(level) => (None, Some(level.number() as u32)),
            Seat::Open => (None, None),
        };
        let values = params![key, index as u32 + 1, seat.holder().map(|holder| holder.0), name, level];
        execute(db, "REPLACE INTO seats (game, player, holder, name, level) VALUES (?, ?, ?, ?, ?)", values)?;
    }
    Ok(())
}

fn write_moves(db: &Connection, key: i64, game: &Game, kept: usize) -> rusqlite::Result<()> {
    execute(db, "DELETE FROM moves WHERE game = ? AND ply > ?", params![key, kept as u32])?;
    for (index, action) in game.table.position().moves().enumerate().skip(kept) {
        let values = params![key, index as u32 + 1, game.table.rules().format_move(action)];
        execute(db, "INSERT INTO moves (game, ply, move) VALUES (?, ?, ?)", values)?;
    }
    Ok(())
}

fn write_listings(db: &Connection, key: i64, before: &[Visitor], after: &[Visitor]) -> rusqlite::Result<()> {
    for visitor in before.iter().filter(|visitor| !after.contains(visitor)) {
        execute(db, "DELETE FROM listings WHERE visitor = ? AND game = ?", params![visitor.0, key])?;
    }
    for visitor in after.iter().filter(|visitor| !before.contains(visitor)) {
        execute(db, "INSERT INTO listings (visitor, game) VALUES (?, ?)", params![visitor.0, key])?;
    }
    Ok(())
}

fn read_listings(db: &Connection, key: i64) -> rusqlite::Result<Vec<Visitor>> {
    rows(db, "SELECT visitor FROM listings WHERE game = ?", [key], |row| row.get(0).map(Visitor))
}

fn read_seats(db: &Connection, key: i64) -> rusqlite::Result<Vec<Seat>> {
    rows(db, "SELECT holder, name, level FROM seats WHERE game = ? ORDER BY player", [key], |row| {
        Ok(match row.get::<_, Option<[u8; 32]>>("holder")? {
            Some(holder) => Seat::Human { holder: Visitor(holder), name: row.get("name")? },
            None => number(row, "level")?.and_then(Level::new).map_or(Seat::Open, Seat::Computer),
        })
    })
}

fn read_game(db: &Connection, row: &Row<'_>) -> rusqlite::Result<Stored> {
    let (key, start): (i64, Option<String>) = (row.get("key")?, row.get("start")?);
    let moves = rows(db, "SELECT move FROM moves WHERE game = ? ORDER BY ply", [key], |row| row.get(0))?;
    Ok(Stored {
        id: row.get("id")?,
        game: row.get("game")?,
        moves: start.into_iter().chain(moves).collect::<Vec<String>>().join(" "),
        undone: row.get("undone")?,
        revision: row.get("revision")?,
        undos: row.get("undos")?,
        listed: read_listings(db, key)?,
        rematch: row.get("rematch")?,
        resigned: number(row, "resigned")?,
        seats: read_seats(db, key)?,
    })
}

pub fn load(db: &Connection, id: &str) -> Result<Stored, Refusal> {
    let found = rows(db, "SELECT * FROM games WHERE id = ?", [id], |row| read_game(db, row))?.pop();
    found.ok_or_else(|| Code::NotFound.because(message!("no-such-game")))
}

/// The visitor's games with friends that are under these rules and have this many stones.
pub fn unfinished_with_friends(
    db: &Connection,
    visitor: Visitor,
    game: &str,
    stones: usize,
) -> Result<Vec<Stored>, Refusal> {
    let sql = "SELECT * FROM games WHERE key IN (SELECT game FROM seats WHERE holder = ?)
                   AND friends AND status = 'playing' AND game = ? AND stones = ?";
    Ok(rows(db, sql, params![visitor.0, game, stones as u32], |row| read_game(db, row))?)
}

pub fn list(db: &Connection, visitor: Visitor, limit: usize) -> Result<Vec<Listed>, Refusal> {
    let sql = "SELECT * FROM games WHERE key IN (SELECT game FROM listings WHERE visitor = ?)
               ORDER BY updated DESC, key DESC LIMIT ?";
    let read = |row: &Row<'_>| {
        Ok(Listed {
            id: row.get("id")?,
            game: row.get("game")?,
            seats: read_seats(db, row.get("key")?)?,
            listed: read_listings(db, row.get("key")?)?,
            standing: Standing {
                status: row.get("status")?,
                to_move: number(row, "to_move")?,
                winner: number(row, "winner")?,
                resigned: number(row, "resigned")?,
            },
            plies: number(row, "plies")?.unwrap_or(0),
            updated: row.get::<_, f64>("updated")? as i64,
        })
    };
    Ok(rows(db, sql, params![visitor.0, limit as u32], read)?)
}

/// The ids of the games whose rematch is this game of the visitor's list.
pub fn games_before(db: &Connection, visitor: Visitor, id: &str) -> Result<Vec<String>, Refusal> {
    let sql = "SELECT id FROM games WHERE rematch =
                   (SELECT id FROM games JOIN listings ON listings.game = key WHERE id = ? AND visitor = ?)";
    Ok(rows(db, sql, params![id, visitor.0], |row| row.get(0))?)
}
