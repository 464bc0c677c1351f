"""Copying a data folder's SQLite file out, and back in."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from .database import FILE_NAME, connect, servers_lock


class BackupError(Exception):
    """The message names the cause."""


def back_up(folder: Path, backup: Path) -> int:
    """Safe while servers are writing. Returns how many browsers' games were copied."""
    with _explaining(f"Cannot back up {folder}"), _existing(folder / FILE_NAME) as source:
        _count_sessions(source)
        with _explaining(f"Cannot write {backup}"):
            backup.touch(mode=0o600, exist_ok=False)
        try:
            source.execute("VACUUM INTO ?", (str(backup.absolute()),))
            with _existing(backup) as copy:
                return _count_sessions(copy)
        except BaseException:
            backup.unlink()
            raise


def restore(backup: Path, folder: Path, confirm: Callable[[], object]) -> int:
    """`confirm` is called, and may raise, before anything in the folder is replaced."""
    with _explaining(f"{backup} is not a whole backup"), _existing(backup) as source:
        sessions = _count_sessions(source)
        source.execute("SELECT owner, log, position, entry FROM logs LIMIT 1")
        if source.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
            raise sqlite3.DatabaseError("it is damaged")
        with _explaining(f"Cannot restore into {folder}"), _without_servers(folder):
            if _may_hold_games(folder / FILE_NAME):
                confirm()
            _replace(folder / FILE_NAME, source)
    return sessions


def _replace(path: Path, source: sqlite3.Connection) -> None:
    """By way of a whole copy, so that a full disk leaves the old file as it was."""
    incoming = path.with_suffix(".restoring")
    incoming.unlink(missing_ok=True)
    with closing(connect(incoming)) as copy:
        source.backup(copy)
    for suffix in ("-wal", "-shm"):
        Path(f"{path}{suffix}").unlink(missing_ok=True)
    incoming.replace(path)


def _may_hold_games(path: Path) -> bool:
    try:
        with _existing(path) as db:
            return _count_sessions(db) > 0
    except sqlite3.Error:
        return True
    except FileNotFoundError:
        return False


def _count_sessions(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT count(session) FROM tables").fetchall()[0][0])


def _existing(path: Path) -> closing[sqlite3.Connection]:
    if not path.is_file():
        raise FileNotFoundError(0, f"there is no file {path.name}")
    return closing(connect(path))


@contextmanager
def _without_servers(folder: Path) -> Iterator[None]:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        with closing(servers_lock(folder)) as lock, lock.alone():
            yield
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise BackupError(f"A server is using {folder}. Stop it first.") from None


@contextmanager
def _explaining(what: str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise BackupError(f"{what}: {getattr(error, 'strerror', error)}.") from None
