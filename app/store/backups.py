"""Making, checking and restoring backups. Whichever store made it, a backup is an SQLite file."""

import os
import sqlite3
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple, Protocol

from ..narration.numbers import counted
from . import codes
from .base import StoreError
from .database import FILE_NAME, connect, is_busy, open_to_read, servers_lock
from .format import NewerFormatError, UnreadableError, verify
from .repository import SET_ASIDE

_STORED_VALUES = f"""
SELECT CAST(value AS BLOB) FROM tables
UNION ALL SELECT CAST(entry AS BLOB) FROM logs WHERE log != '{SET_ASIDE}'
"""
_MALFORMED = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")  # the last for a missing table


class BackupError(Exception):
    """A backup or restore failed. The message names the cause."""


class DamagedBackupError(BackupError):
    """The backup is damaged, but the rest of it can still be restored."""


class Findings(NamedTuple):
    sessions: int
    damage: str
    """In words; empty if there is none."""


class Place(Protocol):
    """Where the games are kept. `str` gives its name for messages."""

    def copy_to(self, backup: Path) -> None:
        """Fill this empty file, even while servers are writing. Damage is copied as it is."""

    def replace_with(self, backup: sqlite3.Connection, confirm: Callable[[], object]) -> None:
        """Replace all games, or none. If there are any, call `confirm` first, which may raise."""


class DataFolder:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._file = folder / FILE_NAME

    def __str__(self) -> str:
        return str(self._folder)

    def copy_to(self, backup: Path) -> None:
        with _existing(self._file) as source:
            source.execute("VACUUM INTO ?", (str(backup.absolute()),))

    def replace_with(self, backup: sqlite3.Connection, confirm: Callable[[], object]) -> None:
        with _without_servers(self._folder):
            if _may_hold_games(self._file):
                confirm()
            _replace(self._file, backup)


def back_up(place: Place, backup: Path, name: str) -> Findings:
    """Copy the store into a new file, and check the copy. `name` is for messages."""
    with _explaining(f"Cannot write {name}"):
        backup.touch(mode=0o600, exist_ok=False)
    try:
        with _explaining(f"Cannot back up {place} to {name}"):
            place.copy_to(backup)
            _sync(backup)
            with _existing(backup) as copy:
                return _inspect(copy)
    except BaseException:
        backup.unlink()
        raise


def restore(
    backup: Path, name: str, place: Place, confirm: Callable[[], object], allow_damage: bool
) -> Findings:
    """Replace the store's games with a backup's. `confirm` is called first, and may raise."""
    with (
        _explaining(f"Cannot read {name}", if_malformed=f"{name} is not a whole backup"),
        _existing(backup) as source,
    ):
        found = _inspect(source)
        if found.damage and not allow_damage:
            raise DamagedBackupError(f"{name} is not a whole backup: {found.damage}.")
        with (
            _explaining(f"Cannot restore into {place}"),
            _repaired(source) if found.damage else nullcontext(source) as usable,
        ):
            place.replace_with(usable, confirm)
    return found


@contextmanager
def _repaired(source: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    """Yield a temporary copy with its indexes rebuilt."""
    with closing(sqlite3.connect("", isolation_level=None)) as copy:
        source.backup(copy)
        copy.execute("REINDEX")
        if not _is_consistent(copy):
            raise sqlite3.DatabaseError("the backup's structure is damaged beyond repair")
        yield copy


def _inspect(db: sqlite3.Connection) -> Findings:
    faults: Counter[str] = Counter()
    for (stored,) in db.execute(_STORED_VALUES):
        try:
            verify(stored or b"")
        except NewerFormatError:
            faults["in a later release's format"] += 1
        except UnreadableError:
            faults["with a wrong checksum"] += 1
    damage = [f"it has {counted(n, 'stored value')} {fault}" for fault, n in faults.items()]
    if not _is_consistent(db):
        damage.append("a session's id, a log's name or the file's structure is damaged")
    db.execute("SELECT id, expires, owner, position FROM tables, logs LIMIT 0")
    return Findings(_count_sessions(db), "; ".join(damage))


def _is_consistent(db: sqlite3.Connection) -> bool:
    """Check the rows against the indexes, since ids and names have no checksum."""
    if db.execute("SELECT 1 FROM tables WHERE id IS NULL").fetchall():  # a changed schema
        return False
    return db.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]


def _replace(path: Path, source: sqlite3.Connection) -> None:
    """Write a whole copy and then rename it, so that a full disk leaves the old file intact."""
    incoming = path.with_suffix(".restoring")
    incoming.unlink(missing_ok=True)
    try:
        with closing(connect(incoming)) as copy:
            source.backup(copy)
        for suffix in ("-wal", "-shm"):
            Path(f"{path}{suffix}").unlink(missing_ok=True)
        incoming.replace(path)
        _sync(path)
    finally:
        incoming.unlink(missing_ok=True)


def _sync(path: Path) -> None:
    """Make the file and its name survive a power cut. Windows cannot sync a folder."""
    with path.open("r+b") as file:
        os.fsync(file.fileno())
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _may_hold_games(path: Path) -> bool:
    try:
        with _existing(path) as db:
            return _count_sessions(db) > 0
    except sqlite3.Error:
        return True
    except FileNotFoundError:
        return False


def _count_sessions(db: sqlite3.Connection) -> int:
    query = "SELECT count(session) FROM tables WHERE session NOT GLOB ? AND expires > ?"
    return int(db.execute(query, [f"{codes.PREFIX}*", time.time()]).fetchall()[0][0])


def _existing(path: Path) -> AbstractContextManager[sqlite3.Connection]:
    if not path.is_file():
        raise FileNotFoundError(0, f"there is no file {path.name}")
    return open_to_read(path)


@contextmanager
def _without_servers(folder: Path) -> Iterator[None]:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        with closing(servers_lock(folder)) as lock, lock.alone():
            yield
    except sqlite3.OperationalError as error:
        if not is_busy(error):
            raise
        raise BackupError(f"A server is using {folder}. Stop it first.") from None


@contextmanager
def _explaining(what: str, if_malformed: str = "") -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError:  # SQLite's complaint quotes the damaged bytes
        raise BackupError(f"{if_malformed or what}: its schema is damaged.") from None
    except StoreError as error:
        raise BackupError(f"{what}: {str(error).removeprefix('Redis: ').rstrip('.')}.") from None
    except (sqlite3.Error, OSError) as error:
        if getattr(error, "sqlite_errorname", "").startswith(_MALFORMED):
            what = if_malformed or what
        raise BackupError(f"{what}: {getattr(error, 'strerror', error)}.") from None
