"""Sessions in an SQLite file, shared by the workers of one machine."""

import time
import weakref
from pathlib import Path

from .base import Write
from .database import Database
from .sweeping import Sweeper

_LOAD = "SELECT CAST(value AS BLOB) FROM tables WHERE session = ? AND expires > ?"
_INSERT = "INSERT OR IGNORE INTO tables (value, expires, session) VALUES (?, ?, ?)"
_UPDATE = """
UPDATE tables SET value = ?, expires = ?
WHERE session = ? AND CAST(value AS BLOB) = ? AND expires > ?
"""
_REMOVE = "INSERT INTO removed_logs SELECT id, ? FROM tables WHERE session = ?"
_OWNER = "(SELECT id FROM tables WHERE session = :session)"
_LOG = f"owner = {_OWNER} AND log = :log"
_LENGTH = f"SELECT coalesce(max(position) + 1, 0) FROM logs WHERE {_LOG}"
_CLEAR = f"DELETE FROM logs WHERE {_LOG}"
_APPEND = (
    f"INSERT INTO logs SELECT id, :log, ({_LENGTH}), :entry FROM tables WHERE session = :session"
)
_READ_LOG = f"""
SELECT position, CAST(entry AS BLOB) FROM logs
WHERE {_LOG} AND position >= :start AND position < :stop ORDER BY position
"""
_NAMES = f"""
SELECT log FROM logs WHERE owner = {_OWNER} AND log GLOB :pattern
EXCEPT SELECT log FROM removed_logs WHERE owner = {_OWNER}
"""


class SqliteStore:
    def __init__(self, folder: Path) -> None:
        self._database = Database(folder)
        self._sweeper = Sweeper(self._database)
        weakref.finalize(self, self._database.close)  # at exit, if not before

    def load(self, session_id: str) -> bytes | None:
        with self._database.reading() as db:
            rows = db.execute(_LOAD, (session_id, time.time())).fetchall()
        return rows[0][0] if rows else None

    def save(self, session_id: str, write: Write) -> bool:
        now = time.time()
        row = (write.value, round(now + write.lifetime.total_seconds()), session_id)
        with self._database.writing() as db:
            if write.expected is None:
                written = db.execute(_INSERT, row)
            else:
                written = db.execute(_UPDATE, (*row, write.expected, now))
            if not written.rowcount:
                return False
            for log in write.replaced:
                db.execute(_CLEAR, {"session": session_id, "log": log})
            for log, entry in {**write.appended, **write.replaced}.items():
                if entry is not None:
                    db.execute(_APPEND, {"session": session_id, "log": log, "entry": entry})
            for log in write.removed:
                db.execute(_REMOVE, (log, session_id))
            if write.removed or write.expected is None:
                self._sweeper.sweep(db)
        return True

    def read_log(self, session_id: str, log: str, positions: range) -> dict[int, bytes]:
        wanted = {
            "session": session_id,
            "log": log,
            "start": positions.start,
            "stop": positions.stop,
        }
        with self._database.reading() as db:
            return dict(db.execute(_READ_LOG, wanted))

    def log_length(self, session_id: str, log: str) -> int:
        with self._database.reading() as db:
            return int(db.execute(_LENGTH, {"session": session_id, "log": log}).fetchall()[0][0])

    def log_names(self, session_id: str, prefix: str) -> list[str]:
        with self._database.reading() as db:
            return [
                name
                for (name,) in db.execute(_NAMES, {"session": session_id, "pattern": f"{prefix}*"})
            ]

    def check(self) -> None:
        with self._database.writing() as db:
            db.execute(_LOAD, ("", 0)).fetchall()
            if self._database.has_failed:  # so the disk may be full
                db.execute("PRAGMA user_version = 0")  # writes a page, and changes nothing
        self._database.has_failed = False
