"""Tables in an SQLite file, shared by the workers of one machine."""

import sqlite3
import threading
import time
import weakref
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from filelock import FileLock

from .base import TIMEOUT_SECONDS, Change, StoreError
from .records import Log

FILE_NAME = "tables.sqlite3"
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
_CLEAR_LOGS = "DELETE FROM logs WHERE owner = (SELECT id FROM tables WHERE session = ?)"
_APPEND = """
INSERT INTO logs
SELECT id, :log,
    (SELECT coalesce(max(position) + 1, 0) FROM logs WHERE owner = tables.id AND log = :log), :entry
FROM tables WHERE session = :session
"""
_READ_LOG = """
SELECT CAST(entry AS BLOB) FROM logs
WHERE owner = (SELECT id FROM tables WHERE session = ?) AND log = ? AND position BETWEEN ? AND ?
ORDER BY position
"""


class SqliteStore:
    """One connection a process, opened on first use so that it never crosses a fork."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        self._connection: sqlite3.Connection | None = None
        self._thread_lock = threading.Lock()
        # Workers race when they first switch a file to WAL, and SQLite before 3.51.3 can corrupt
        # one when a write meets a checkpoint. So set-up and writes take turns across processes.
        self._file_lock = FileLock(folder / "tables.lock", thread_local=False)

    def load(self, table_id: str) -> bytes | None:
        with self._connected() as db:
            rows = db.execute(_LOAD, (table_id, time.time())).fetchall()
        return rows[0][0] if rows else None

    def save(self, table_id: str, change: Change) -> bool:
        now = time.time()
        row = (change.value, round(now + change.lifetime.total_seconds()), table_id)
        with self._connected() as db, self._sole_writer(), db:
            db.execute("BEGIN IMMEDIATE")
            if change.expected is None:
                db.execute(_SWEEP, (now, _SWEEP_AT_ONCE))
                written = db.execute(_INSERT, row)
            else:
                written = db.execute(_UPDATE, (*row, change.expected))
            if not written.rowcount:
                return False
            if change.clear_logs:
                db.execute(_CLEAR_LOGS, (table_id,))
            for log, entry in change.appended.items():
                db.execute(_APPEND, {"session": table_id, "log": log.value, "entry": entry})
        return True

    def read_log(self, table_id: str, log: Log, positions: range) -> list[bytes]:
        with self._connected() as db:
            rows = db.execute(_READ_LOG, (table_id, log.value, positions.start, positions.stop - 1))
            return [entry for (entry,) in rows]

    def check(self) -> None:
        with self._connected() as db, self._sole_writer(), db:
            db.execute("BEGIN IMMEDIATE")
            db.execute(_LOAD, ("", 0)).fetchall()

    def close(self) -> None:
        with self._thread_lock:
            if self._connection is not None:
                with self._sole_writer():
                    self._connection.close()
                self._connection = None

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        if not self._thread_lock.acquire(timeout=TIMEOUT_SECONDS):
            raise StoreError("SQLite: the file is busy")
        try:
            if self._connection is None:
                self._connection = self._connect()
            yield self._connection
        except (sqlite3.Error, OSError) as error:
            raise StoreError(f"SQLite: {error}") from None
        finally:
            self._thread_lock.release()

    def _sole_writer(self) -> AbstractContextManager[object]:
        return self._file_lock.acquire(timeout=TIMEOUT_SECONDS, poll_interval=0.001)

    def _connect(self) -> sqlite3.Connection:
        with self._sole_writer():
            if not self._path.exists():
                self._path.touch(mode=0o600)
            db = sqlite3.connect(
                self._path, timeout=TIMEOUT_SECONDS, isolation_level=None, check_same_thread=False
            )
            try:
                db.executescript(_SET_UP)
            except sqlite3.Error:
                db.close()
                raise
        weakref.finalize(self, db.close)
        return db
