"""Copying a data folder's SQLite file out, and back in."""

import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from ..narration.numbers import counted
from . import codes
from .database import FILE_NAME, connect, is_busy, open_to_read, servers_lock
from .format import NewerFormatError, UnreadableError, verify
from .repository import SET_ASIDE

_STORED_VALUES = f"""
SELECT CAST(value AS BLOB) FROM tables
UNION ALL SELECT CAST(entry AS BLOB) FROM logs WHERE log != '{SET_ASIDE}'
"""
_MALFORMED = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")  # the last for a missing table


class BackupError(Exception):
    """The message names the cause."""


class DamagedBackupError(BackupError):
    """What is not damaged in it can still be restored."""


class Findings(NamedTuple):
    sessions: int
    damage: str
    """In words; empty if there is none."""


def back_up(folder: Path, backup: Path) -> Findings:
    """Safe while servers are writing. Damage is copied as it is."""
    with _explaining(f"Cannot write {backup}"):
        backup.touch(mode=0o600, exist_ok=False)
    try:
        with _explaining(f"Cannot back up {folder} to {backup}"):
            with _existing(folder / FILE_NAME) as source:
                source.execute("VACUUM INTO ?", (str(backup.absolute()),))
            with _existing(backup) as copy:
                return _inspect(copy)
    except BaseException:
        backup.unlink()
        raise


def restore(
    backup: Path, folder: Path, confirm: Callable[[], object], allow_damage: bool
) -> Findings:
    """`confirm` is called, and may raise, before anything in the folder is replaced."""
    with (
        _explaining(f"Cannot read {backup}", if_malformed=f"{backup} is not a whole backup"),
        _existing(backup) as source,
    ):
        found = _inspect(source)
        if found.damage and not allow_damage:
            raise DamagedBackupError(f"{backup} is not a whole backup: {found.damage}.")
        with _explaining(f"Cannot restore into {folder}"), _without_servers(folder):
            if _may_hold_games(folder / FILE_NAME):
                confirm()
            _replace(folder / FILE_NAME, source)
    return found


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
    """Ids and names have no checksum, but the indexes hold a second copy of each."""
    if db.execute("SELECT 1 FROM tables WHERE id IS NULL").fetchall():  # a changed schema
        return False
    return db.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]


def _replace(path: Path, source: sqlite3.Connection) -> None:
    """By way of a whole copy, so that a full disk leaves the old file as it was."""
    incoming = path.with_suffix(".restoring")
    incoming.unlink(missing_ok=True)
    try:
        with closing(connect(incoming)) as copy:
            source.backup(copy)
            copy.execute("REINDEX")  # for damage that was allowed
            if not _is_consistent(copy):
                raise sqlite3.DatabaseError("the backup's structure is damaged beyond repair")
        for suffix in ("-wal", "-shm"):
            Path(f"{path}{suffix}").unlink(missing_ok=True)
        incoming.replace(path)
    finally:
        incoming.unlink(missing_ok=True)


def _may_hold_games(path: Path) -> bool:
    try:
        with _existing(path) as db:
            return _count_sessions(db) > 0
    except sqlite3.Error:
        return True
    except FileNotFoundError:
        return False


def _count_sessions(db: sqlite3.Connection) -> int:
    query = "SELECT count(session) FROM tables WHERE session NOT GLOB ?"
    return int(db.execute(query, [f"{codes.PREFIX}*"]).fetchall()[0][0])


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
    except (sqlite3.Error, OSError) as error:
        if getattr(error, "sqlite_errorname", "").startswith(_MALFORMED):
            what = if_malformed or what
        raise BackupError(f"{what}: {getattr(error, 'strerror', error)}.") from None
