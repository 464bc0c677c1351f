"""Deletes removed logs and expired sessions from SQLite, in steps too short for anyone to wait."""

import sqlite3
import threading
import time
from contextlib import suppress

from .base import StoreError
from .database import Database

_ROWS_A_STEP = 500
_SESSIONS_A_STEP = 20
_SECONDS_BETWEEN_STEPS = 0.02

_EXPIRED = "SELECT id FROM tables WHERE expires <= :now ORDER BY expires LIMIT :sessions"
_STEP = (
    """DELETE FROM logs WHERE rowid IN (
        SELECT logs.rowid FROM removed_logs CROSS JOIN logs USING (owner, log) LIMIT :rows)""",
    """DELETE FROM removed_logs WHERE NOT EXISTS (
        SELECT 1 FROM logs WHERE owner = removed_logs.owner AND log = removed_logs.log)""",
    f"""DELETE FROM logs WHERE rowid IN (
        SELECT rowid FROM logs WHERE owner IN ({_EXPIRED}) LIMIT :rows)""",
    f"""DELETE FROM tables WHERE id IN ({_EXPIRED})
        AND NOT EXISTS (SELECT 1 FROM logs WHERE owner = tables.id)""",
)
_IS_MORE = f"SELECT EXISTS ({_EXPIRED}) OR EXISTS (SELECT 1 FROM removed_logs)"


class Sweeper:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._running = threading.Lock()

    def sweep(self, db: sqlite3.Connection) -> None:
        """Take one step in this transaction, and leave any others to a thread."""
        if _step(db) and self._running.acquire(blocking=False):
            threading.Thread(target=self._finish, name="sweeper", daemon=True).start()

    def _finish(self) -> None:
        # What a failure or a stop leaves undone is still listed, and goes with the next sweep.
        with suppress(StoreError):
            is_more = True
            while is_more:
                time.sleep(_SECONDS_BETWEEN_STEPS)
                with self._database.writing() as db:
                    is_more = _step(db)
        self._running.release()


def _step(db: sqlite3.Connection) -> bool:
    """Delete one batch, and say whether there is more to delete."""
    bounds = {"now": time.time(), "rows": _ROWS_A_STEP, "sessions": _SESSIONS_A_STEP}
    for statement in _STEP:
        db.execute(statement, bounds)
    return bool(db.execute(_IS_MORE, bounds).fetchall()[0][0])
