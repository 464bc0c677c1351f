"""The SQLite file in a data folder, and the locks that guard it."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from .base import TIMEOUT_SECONDS, StoreError

FILE_NAME = "tables.sqlite3"

# A commit is on the disk before it returns. On macOS, that takes fullfsync.
_SETTINGS = """
PRAGMA journal_mode = WAL;
PRAGMA journal_size_limit = 8000000;
PRAGMA synchronous = FULL;
PRAGMA fullfsync = ON;
PRAGMA foreign_keys = ON;
"""
SCHEMA = """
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
CREATE TABLE IF NOT EXISTS removed_logs (
    owner INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    log TEXT NOT NULL
);
"""


def connect(path: Path) -> sqlite3.Connection:
    """Open the file, creating it readable by this user only."""
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)
    return sqlite3.connect(
        path, timeout=TIMEOUT_SECONDS, isolation_level=None, check_same_thread=False
    )


@contextmanager
def open_to_read(path: Path) -> Iterator[sqlite3.Connection]:
    """Open the file for reading, even where SQLite cannot create its -shm file.

    That happens on a full disk or in a read-only folder.
    """
    try:
        db, is_unlocked = _reader(path, "mode=rw"), False
    except sqlite3.OperationalError as error:
        if is_busy(error):
            raise
        log, changed = Path(f"{path}-wal"), path.stat().st_mtime_ns
        is_unlocked = not (log.exists() and log.stat().st_size)
        if not is_unlocked and not os.access(path.parent, os.W_OK):
            cause = f"{log.name} holds recent moves, which cannot be read in this read-only folder"
            raise sqlite3.OperationalError(f"{cause}; copy the folder elsewhere") from None
        # "immutable" would overlook the log. With the file to itself, SQLite indexes it in memory.
        db = _reader(path, "immutable=1" if is_unlocked else "mode=rw", locking="EXCLUSIVE")
    with closing(db):
        yield db
    if is_unlocked and path.stat().st_mtime_ns != changed:
        raise sqlite3.OperationalError(f"{path.name} changed while it was being read; try again")


def _reader(path: Path, options: str, locking: str = "NORMAL") -> sqlite3.Connection:
    uri = f"{path.resolve().as_uri()}?{options}"
    db = sqlite3.connect(
        uri, uri=True, timeout=TIMEOUT_SECONDS, isolation_level=None, check_same_thread=False
    )
    try:
        db.executescript(f"PRAGMA locking_mode = {locking}; SELECT count(*) FROM sqlite_master")
    except BaseException:
        db.close()
        raise
    return db


def is_busy(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")


class FileLock:
    """A lock between processes: an empty SQLite file, whose locking works on every system."""

    def __init__(self, path: Path) -> None:
        self._connection = connect(path)
        self._connection.execute("PRAGMA journal_mode = MEMORY")

    @contextmanager
    def alone(self) -> Iterator[None]:
        self._connection.execute("BEGIN EXCLUSIVE")
        try:
            yield
        finally:
            self._connection.execute("ROLLBACK")

    def share_until_closed(self) -> None:
        self._connection.executescript("BEGIN; SELECT count(*) FROM sqlite_master")

    def close(self) -> None:
        self._connection.close()


def servers_lock(folder: Path) -> FileLock:
    """Return the lock that running servers share, and that a restore needs to itself."""
    return FileLock(folder / "servers.lock")


class _OpenFile:
    """The connections to the file, and a lock for set-up, writes and closing.

    Without the lock, workers race when they first switch a file to WAL, and SQLite before 3.51.3
    can corrupt one when a write meets a checkpoint.
    """

    def __init__(self, path: Path) -> None:
        with ExitStack() as opened:
            self.lock = opened.enter_context(closing(FileLock(path.with_suffix(".lock"))))
            with self.lock.alone():
                self.writer = opened.enter_context(closing(connect(path)))
                self.writer.executescript(_SETTINGS + SCHEMA)
                self.reader = opened.enter_context(closing(_reader(path, "mode=rw")))
            self.identity = path.stat()
            self._opened = opened.pop_all()

    def close(self) -> None:
        with self._opened, self.lock.alone(), closing(self.writer):
            self.reader.close()
            self.writer.execute("PRAGMA wal_checkpoint(TRUNCATE)")


class Database:
    """One connection for writing and one for reading, shared by a process's threads.

    Having two means that no read waits while a save is synced. Both are opened on first use, so
    that they cross no fork.
    """

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        self._file: _OpenFile | None = None
        self._is_closed = False
        self._read_lock = threading.Lock()
        self._write_lock = threading.Lock()
        self._in_use = servers_lock(folder)
        self._in_use.share_until_closed()
        self.has_failed = False

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._holding(self._read_lock), ExitStack() as opened:
            if not self._file:  # setting up is a write
                opened.enter_context(self._holding(self._write_lock))
            try:
                db = self._open().reader
            except sqlite3.OperationalError as error:
                if is_busy(error):
                    raise
                # Setting up needs room on the disk. The next use tries it again.
                lock = opened.enter_context(closing(FileLock(self._path.with_suffix(".lock"))))
                opened.enter_context(lock.alone())
                db = opened.enter_context(open_to_read(self._path))
            yield db

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        with (
            self._holding(self._write_lock),
            (file := self._open()).lock.alone(),
            file.writer as db,
        ):
            db.execute("BEGIN IMMEDIATE")
            yield db

    def close(self) -> None:
        """Merge the write-ahead log into the file, even one left by a killed server, and close."""
        with (
            self._read_lock,
            self._write_lock,
            closing(self._in_use),
            suppress(sqlite3.Error, OSError),
        ):
            self._is_closed = True
            if self._file or Path(f"{self._path}-wal").exists():
                (self._file or _OpenFile(self._path)).close()

    def _open(self) -> _OpenFile:
        self._file = self._file or _OpenFile(self._path)
        # SQLite would go on writing to a file that has no name any more.
        if not (self._path.exists() and os.path.samestat(self._path.stat(), self._file.identity)):
            raise StoreError(f"SQLite: {self._path} was removed or replaced; restart the server")
        return self._file

    @contextmanager
    def _holding(self, lock: threading.Lock) -> Iterator[None]:
        """Hold a connection's lock, and turn any failure into a StoreError."""
        if not lock.acquire(timeout=TIMEOUT_SECONDS):
            raise StoreError("SQLite: the file is busy")
        try:
            if self._is_closed:
                raise StoreError("SQLite: the server is stopping")
            yield
        except (sqlite3.Error, OSError) as error:
            self.has_failed = True
            raise StoreError(f"SQLite: {error}") from None
        finally:
            lock.release()
