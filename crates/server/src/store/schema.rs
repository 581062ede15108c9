//! The tables, as the steps that build them. SQLite's `user_version` counts the steps taken.

use rusqlite::{Connection, TransactionBehavior};

/// Never edit a step that has been released: add another.
const MIGRATIONS: &[&str] = &[
    "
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
",
    "
    ALTER TABLE games ADD COLUMN undos INTEGER NOT NULL DEFAULT 0;
    -- The moves that redo replays, with spaces between.
    ALTER TABLE games ADD COLUMN undone TEXT NOT NULL DEFAULT '';
    CREATE INDEX games_by_rematch ON games (rematch) WHERE rematch IS NOT NULL;

    -- Version 1 kept links to deleted rematches, and let an empty seat win by resignation.
    UPDATE games SET rematch = NULL WHERE rematch NOT IN (SELECT id FROM games);
    UPDATE games SET status = 'abandoned', winner = NULL
        WHERE resigned IS NOT NULL AND key IN (SELECT game FROM seats WHERE holder IS NULL AND level IS NULL);
",
    "
    ALTER TABLE games ADD COLUMN clock TEXT;
    -- Seconds with spaces between, in the order in which the seats began.
    ALTER TABLE games ADD COLUMN time_left TEXT NOT NULL DEFAULT '';
    ALTER TABLE games ADD COLUMN timed_out INTEGER;
    ALTER TABLE games ADD COLUMN opening TEXT;
    -- With spaces between. Those that redo replays come last, and `steps` counts the moves and choices that stand.
    ALTER TABLE games ADD COLUMN choices TEXT NOT NULL DEFAULT '';
    ALTER TABLE games ADD COLUMN steps INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE moves ADD COLUMN seconds REAL;
    UPDATE games SET steps = plies;
",
];

pub const VERSION: usize = MIGRATIONS.len();

/// Brings a database up to date. If it is newer than this program, it is left alone and its version returned.
pub fn prepare(db: &mut Connection) -> rusqlite::Result<Option<usize>> {
    // On macOS an ordinary sync leaves the data in the drive's cache. Other systems ignore this.
    db.execute_batch("PRAGMA fullfsync = ON;")?;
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
    fn commits_are_synced_through_the_drives_cache() {
        let folder = tempfile::tempdir().unwrap();
        let mut db = Connection::open(folder.path().join("games.sqlite")).unwrap();
        assert_eq!(prepare(&mut db), Ok(None));
        let setting = |name| db.pragma_query_value(None, name, |row| row.get::<_, u32>(0)).unwrap();
        assert_eq!([setting("synchronous"), setting("fullfsync")], [2, 1]);
    }

    #[test]
    fn the_second_version_mends_dead_rematches_and_the_wins_of_empty_seats() {
        let folder = tempfile::tempdir().unwrap();
        let (fixture, path) = ("/../../tests/fixtures/v1/games.sqlite", folder.path().join("games.sqlite"));
        std::fs::copy(format!("{}{fixture}", env!("CARGO_MANIFEST_DIR")), &path).unwrap();
        let mut db = Connection::open(path).unwrap();
        let damage = "DELETE FROM games WHERE id = 'fkn2fvvvpv8q6ft6';
                      UPDATE games SET resigned = 1, status = 'won', winner = 3 WHERE id = '8nbxfuu3swhd826e'";
        db.execute_batch(damage).unwrap();
        assert_eq!(prepare(&mut db), Ok(None));
        let sql = "SELECT group_concat(concat_ws(' ', status, winner, rematch), ', ' ORDER BY id) FROM games";
        assert_eq!(db.query_row(sql, [], |row| row.get(0)), Ok("abandoned, won 2".to_owned()));
    }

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
