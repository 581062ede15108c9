//! The tables, as the steps that build them. SQLite's `user_version` counts the steps taken.

use rusqlite::{Connection, TransactionBehavior};

/// Never edit a step that has been released: add another.
const MIGRATIONS: &[&str] = &["
    CREATE TABLE games (
        key      INTEGER PRIMARY KEY,
        id       TEXT NOT NULL UNIQUE,
        game     TEXT NOT NULL,
        start    TEXT,
        revision INTEGER NOT NULL DEFAULT 0,
        rematch  TEXT,
        resigned INTEGER,
        -- The rest follows from the moves and seats, and is kept for lists.
        status   TEXT NOT NULL DEFAULT 'playing',
        to_move  INTEGER,
        winner   INTEGER,
        plies    INTEGER NOT NULL DEFAULT 0,
        stones   INTEGER NOT NULL DEFAULT 0,
        friends  INTEGER NOT NULL DEFAULT 0,
        created  REAL NOT NULL DEFAULT (unixepoch('subsec')),
        updated  REAL NOT NULL DEFAULT (unixepoch('subsec'))
    ) STRICT;

    -- A seat with neither a holder nor a level is open.
    CREATE TABLE seats (
        game   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        player INTEGER NOT NULL,
        holder BLOB,
        name   TEXT,
        level  INTEGER,
        PRIMARY KEY (game, player)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX seats_by_holder ON seats (holder);

    CREATE TABLE moves (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        ply  INTEGER NOT NULL,
        move TEXT NOT NULL,
        PRIMARY KEY (game, ply)
    ) STRICT, WITHOUT ROWID;

    -- Whose lists a game is in. It is deleted when it leaves the last.
    CREATE TABLE listings (
        visitor BLOB NOT NULL,
        game    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        PRIMARY KEY (visitor, game)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX listings_by_game ON listings (game);
"];

pub const VERSION: usize = MIGRATIONS.len();

/// Brings a database up to date. If it is newer than this program, it is left alone and its version returned.
pub fn prepare(db: &mut Connection) -> rusqlite::Result<Option<usize>> {
    let newer = migrate(db, MIGRATIONS)?;
    if newer.is_none() {
        // FULL syncs the log at every commit, so that an acknowledged move survives a power cut too.
        db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")?;
        db.set_prepared_statement_cache_capacity(32);
    }
    Ok(newer)
}

fn migrate(db: &mut Connection, steps: &[&str]) -> rusqlite::Result<Option<usize>> {
    let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let version = transaction.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))? as usize;
    let Some(due) = steps.get(version..) else { return Ok(Some(version)) };
    due.iter().try_for_each(|step| transaction.execute_batch(step))?;
    transaction.pragma_update(None, "user_version", steps.len() as u32)?;
    transaction.commit().map(|()| None)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_step_runs_once_and_a_failed_one_changes_nothing() {
        let mut db = Connection::open_in_memory().unwrap();
        let steps = ["CREATE TABLE t (n); INSERT INTO t VALUES (1)", "UPDATE t SET n = n + 10", "nonsense"];
        let value =
            |db: &Connection| db.query_row("SELECT n FROM t", [], |row| row.get::<_, i64>(0)).unwrap();
        assert_eq!(migrate(&mut db, &steps[..1]), Ok(None));
        assert!(migrate(&mut db, &steps).is_err());
        assert_eq!(value(&db), 1);
        assert_eq!([migrate(&mut db, &steps[..2]), migrate(&mut db, &steps[..2])], [Ok(None), Ok(None)]);
        assert_eq!(value(&db), 11);
        assert_eq!(migrate(&mut db, &steps[..1]), Ok(Some(2)));
    }
}
