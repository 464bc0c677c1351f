"""Tables in an SQLite file, shared by the workers of one machine."""

import sqlite3
import threading
import time
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from .base import TIMEOUT_SECONDS, Change, StoreError

# Each new table sweeps up to this many expired ones, so the backlog shrinks and no save is slow.
_SWEEP_AT_ONCE = 20

_SET_UP = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
PRAGMA foreign_keys = ON;
CREATE TABLE IF NOT EXISTS tables (
    id INTEGER PRIMARY KEY,
    session TEXT NOT NULL UNIQUE,
    expires INTEGER NOT NULL,
    value BLOB NOT NULL
);
CREATE INDEX IF NOT EXISTS tables_by_expiry ON tables (expires);
CREATE TABLE IF NOT EXISTS logs (
    owner INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    log TEXT NOT NULL,
    position INTEGER NOT NULL,
    entry BLOB NOT NULL,
    PRIMARY KEY (owner, log, position)
);
"""
_LOAD = "SELECT CAST(value AS BLOB) FROM tables WHERE session = ? AND expires > ?"
_INSERT = "INSERT OR IGNORE INTO tables (value, expires, session) VALUES (?, ?, ?)"
_UPDATE = "UPDATE tables SET value = ?, expires = ? WHERE session = ? AND CAST(value AS BLOB) = ?"
_SWEEP = "DELETE FROM tables WHERE id IN (SELECT id FROM tables WHERE expires <= ? LIMIT ?)"
_REMOVE = "DELETE FROM logs WHERE owner = (SELECT id FROM tables WHERE session = ?) AND log = ?"
_APPEND = """
INSERT INTO logs
SELECT id, :log,
    (SELECT coalesce(max(position) + 1, 0) FROM logs WHERE owner = tables.id AND log = :log), :entry
FROM tables WHERE session = :session
"""
_READ_LOG = """
SELECT position, CAST(entry AS BLOB) FROM logs
WHERE owner = (SELECT id FROM tables WHERE session = ?) AND log = ? AND position BETWEEN ? AND ?
ORDER BY position
"""


class _Database:
    """A connection, and a second one to an empty file that serves as a lock between processes.

    Workers race when they first switch a file to WAL, and SQLite before 3.51.3 can corrupt one
    when a write meets a checkpoint. So set-up, writes and closing take turns under the lock.
    """

    def __init__(self, folder: Path) -> None:
        with ExitStack() as opened:
            self._lock = opened.enter_context(closing(_connect(folder / "tables.lock")))
            self._lock.execute("PRAGMA journal_mode = OFF")
            with self.locked():
                self.connection = opened.enter_context(closing(_connect(folder / "tables.sqlite3")))
                self.connection.executescript(_SET_UP)
            self._opened = opened.pop_all()

    @contextmanager
    def locked(self) -> Iterator[None]:
        self._lock.execute("BEGIN EXCLUSIVE")
        try:
            yield
        finally:
            self._lock.execute("ROLLBACK")

    def close(self) -> None:
        with self._opened, suppress(sqlite3.Error), self.locked():
            self.connection.close()


class SqliteStore:
    """One connection a process, opened on first use so that it never crosses a fork."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._database: _Database | None = None
        self._thread_lock = threading.Lock()
        self._may_be_full = False

    def load(self, session_id: str) -> bytes | None:
        with self._opened() as database:
            rows = database.connection.execute(_LOAD, (session_id, time.time())).fetchall()
        return rows[0][0] if rows else None

    def save(self, session_id: str, change: Change) -> bool:
        now = time.time()
        row = (change.value, round(now + change.lifetime.total_seconds()), session_id)
        with self._opened() as database, database.locked(), database.connection as db:
            db.execute("BEGIN IMMEDIATE")
            if change.expected is None:
                db.execute(_SWEEP, (now, _SWEEP_AT_ONCE))
                written = db.execute(_INSERT, row)
            else:
                written = db.execute(_UPDATE, (*row, change.expected))
            if not written.rowcount:
                return False
            for log in change.removed:
                db.execute(_REMOVE, (session_id, log))
            for log, entry in change.appended.items():
                db.execute(_APPEND, {"session": session_id, "log": log, "entry": entry})
        return True

    def read_log(self, session_id: str, log: str, positions: range) -> dict[int, bytes]:
        wanted = (session_id, log, positions.start, positions.stop - 1)
        with self._opened() as database:
            return dict(database.connection.execute(_READ_LOG, wanted))

    def check(self) -> None:
        with self._opened() as database, database.locked(), database.connection as db:
            db.execute("BEGIN IMMEDIATE")
            db.execute(_LOAD, ("", 0)).fetchall()
            if self._may_be_full:
                db.execute("PRAGMA user_version = 0")  # writes a page, and changes nothing
        self._may_be_full = False

    @contextmanager
    def _opened(self) -> Iterator[_Database]:
        if not self._thread_lock.acquire(timeout=TIMEOUT_SECONDS):
            raise StoreError("SQLite: the file is busy")
        try:
            if self._database is None:
                self._database = _Database(self._folder)
                weakref.finalize(self, self._database.close)
            yield self._database
        except (sqlite3.Error, OSError) as error:
            self._may_be_full = True
            raise StoreError(f"SQLite: {error}") from None
        finally:
            self._thread_lock.release()


def _connect(path: Path) -> sqlite3.Connection:
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)
    return sqlite3.connect(
        path, timeout=TIMEOUT_SECONDS, isolation_level=None, check_same_thread=False
    )
