"""Finished solves on disk, so that a job resumes."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

from ._native import Position
from ._search import Method, Solution

APPLICATION_ID = int.from_bytes(b"nmok")
VERSION = 1
SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS solutions (
    game TEXT, board TEXT, outcome TEXT, score INTEGER, plies INTEGER, low INTEGER, high INTEGER,
    PRIMARY KEY (game, board)
) WITHOUT ROWID;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION};
COMMIT;
"""
SAVE = """
INSERT INTO solutions VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (game, board) DO UPDATE
SET (outcome, score, plies, low, high)
    = (excluded.outcome, excluded.score, excluded.plies, excluded.low, excluded.high)
WHERE excluded.high - excluded.low < high - low
"""

Location = str | os.PathLike[str] | None


class Store:
    def __init__(self, database: sqlite3.Connection | None) -> None:
        self._database = database

    def find(self, position: Position, method: Method) -> Solution | None:
        """Return a saved solution that is as good as the method would find."""
        if self._database is None:
            return None
        query = "SELECT outcome, score, plies, low, high FROM solutions WHERE game = ? AND board = ?"
        row = self._database.execute(query, (position.game, position.board)).fetchone()
        solution = Solution(row[0], row[1], row[2], row[3:]) if row else None
        return solution if solution and method.is_answered_by(solution) else None

    def save(self, solved: Iterable[tuple[Position, Solution]]) -> None:
        if self._database is None:
            return
        rows = (
            (position.game, position.board, found.outcome, found.score, found.plies, *found.bounds)
            for position, found in solved
            if found.outcome != "unknown"
        )
        with self._database:
            self._database.executemany(SAVE, rows)


@contextmanager
def open_store(path: Location) -> Iterator[Store]:
    """Open or create a file of results. Any other file is refused and left as it is."""
    if path is None:
        yield Store(None)
        return
    try:
        with closing(sqlite3.connect(path, timeout=60)) as database:
            _prepare(database, path)
            yield Store(database)
    except sqlite3.OperationalError as error:
        raise OSError(f"{path}: {error}") from error
    except sqlite3.DatabaseError as error:
        raise ValueError(f"{path} is not a file of nmoku results: {error}") from error


def _prepare(database: sqlite3.Connection, path: str | os.PathLike[str]) -> None:
    (owner,), (version,) = (
        database.execute(f"PRAGMA {name}").fetchone() for name in ("application_id", "user_version")
    )
    if not os.path.exists(path) or os.path.getsize(path) == 0:
        database.executescript(SCHEMA)
    elif owner != APPLICATION_ID:
        raise ValueError(f"{path} is not a file of nmoku results")
    elif version > VERSION:
        raise ValueError(f"{path} has version {version}, and this nmoku reads version {VERSION}")
