"""Copies the games in Redis into a backup, and a backup's games into Redis."""

import secrets
import sqlite3
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from datetime import timedelta
from itertools import islice
from pathlib import Path

from redis import RedisError

from . import codes, database
from .redis import TRIAL_PREFIX, as_store_error, check_keeps_data, connect, key_of

_BATCH = 500
_TIMEOUT_SECONDS = 120
_LIFETIME_IF_NONE = timedelta(days=400)

# One moment of a session: its value, its time to live, and each log's length and first entry.
# A log with more entries than one only ever grows, so the rest can be read without holding up play.
# KEYS: the value, the set of logs, and the logs that a scan found, in case the set has been lost.
_SNAPSHOT = """
local value = redis.call('GET', KEYS[1])
if not value then return false end
local names, logs = {}, {}
for _, log in ipairs(redis.call('SMEMBERS', KEYS[2])) do names[log] = true end
for key = 3, #KEYS do names[KEYS[key]] = true end
names[KEYS[2]] = nil
for log in pairs(names) do
    local length = redis.call('LLEN', log)
    if length > 0 then logs[#logs + 1] = {log, length, redis.call('LINDEX', log, 0)} end
end
return {value, redis.call('PTTL', KEYS[1]), logs}
"""
# Puts the keys with the prefix KEYS[1] in place of all that match ARGV[1], in one step.
# The prefix is itself a key, which is gone if another restore has finished meanwhile.
_SWAP = """
local prefix, cursor, incoming = KEYS[1], '0', {}
if redis.call('UNLINK', prefix) == 0 then return redis.error_reply('another restore came first') end
repeat
    local found = redis.call('SCAN', cursor, 'MATCH', ARGV[1], 'COUNT', 1000)
    cursor = found[1]
    for _, key in ipairs(found[2]) do
        if key:sub(1, #prefix) == prefix then incoming[key] = true
        else redis.call('UNLINK', key) end
    end
until cursor == '0'
for key in pairs(incoming) do redis.call('RENAME', key, key:sub(#prefix + 1)) end
"""

_SESSIONS = "SELECT id, session, expires, CAST(value AS BLOB) FROM tables WHERE expires > ?"
_LOGS = "SELECT DISTINCT log FROM logs WHERE owner = ?"
_ENTRIES = "SELECT CAST(entry AS BLOB) FROM logs WHERE owner = ? AND log = ? ORDER BY position"


class _LogRemovedError(Exception):
    """A log was removed while it was being copied."""


class RedisGames:
    def __init__(self, url: str, is_checked: bool) -> None:
        """If `is_checked`, nothing is restored into a Redis that may lose it."""
        self._redis = connect(url, socket_timeout=_TIMEOUT_SECONDS)
        self._is_checked = is_checked
        self._snapshot = self._redis.register_script(_SNAPSHOT)

    def __str__(self) -> str:
        return "Redis"  # its address may hold a password

    def copy_to(self, backup: Path) -> None:
        with as_store_error(), closing(database.connect(backup)) as db:
            # A backup that fails is deleted, and one that works is synced at its end.
            db.executescript("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")
            db.executescript(database.SCHEMA)
            logs = defaultdict(list)
            for key in self._keys(key_of("*", "*"), "list"):
                logs[key.split(":", 2)[2]].append(key)
            for session_id in self._browsers():
                self._copy(session_id, logs[session_id], db)
            # Codes come last, so that every invitation that was copied has its own.
            for session_id in self._sessions(codes.PREFIX):
                self._copy(session_id, [], db)

    def replace_with(self, backup: sqlite3.Connection, confirm: Callable[[], object]) -> None:
        if self._is_checked:
            check_keeps_data(self._redis)
        prefix = key_of("restoring", f"{secrets.token_hex(8)}:")
        with as_store_error():
            if self._browsers():
                confirm()
            try:
                self._redis.set(prefix, b"")
                commands = _commands_to_store(backup, prefix)
                while batch := list(islice(commands, _BATCH // 10)):
                    self._send(batch)
                self._redis.register_script(_SWAP)([prefix], [key_of("*", "*")])
            except BaseException:
                with suppress(RedisError):  # the next restore clears what is left
                    self._send(("UNLINK", key) for key in self._keys(f"{prefix}*"))
                raise

    def _copy(self, session_id: str, logs: list[str], db: sqlite3.Connection) -> None:
        keys = [key_of("table", session_id), key_of("logs", session_id), *logs]
        while snapshot := self._snapshot(keys):
            value, milliseconds, found = snapshot
            left = milliseconds / 1000 if milliseconds >= 0 else _LIFETIME_IF_NONE.total_seconds()
            with suppress(_LogRemovedError), db:
                db.execute("BEGIN")
                row = (session_id, round(time.time() + left), value)
                owner = db.execute("INSERT INTO tables VALUES (NULL, ?, ?, ?)", row).lastrowid
                for key, length, first in found:
                    name = key.decode().split(":")[1]
                    entries = enumerate(self._entries(key, length, first))
                    rows = ((owner, name, position, entry) for position, entry in entries)
                    db.executemany("INSERT INTO logs VALUES (?, ?, ?, ?)", rows)
                return

    def _entries(self, key: bytes, length: int, first: bytes) -> Iterator[bytes | str]:
        yield first
        for start in range(1, length, _BATCH):
            count = min(_BATCH, length - start)
            entries = self._redis.lrange(key, start, start + count - 1)
            if len(entries) < count:
                raise _LogRemovedError
            yield from entries

    def _browsers(self) -> list[str]:
        return [id for id in self._sessions("") if not id.startswith((codes.PREFIX, TRIAL_PREFIX))]

    def _sessions(self, prefix: str) -> list[str]:
        return [key.split(":", 2)[2] for key in self._keys(key_of("table", f"{prefix}*"))]

    def _keys(self, pattern: str, kind: str | None = None) -> set[str]:
        return {key.decode() for key in self._redis.scan_iter(pattern, _BATCH, kind)}

    def _send(self, commands: Iterable[tuple[object, ...]]) -> None:
        with self._redis.pipeline(transaction=False) as pipeline:
            for command in commands:
                pipeline.execute_command(*command)  # type: ignore[no-untyped-call]
            # The pipeline's own error would quote the command, with a session's id and value.
            for answer in pipeline.execute(raise_on_error=False):
                if isinstance(answer, RedisError):
                    raise answer


def _commands_to_store(backup: sqlite3.Connection, prefix: str) -> Iterator[tuple[object, ...]]:
    """Yield the commands that write a backup's sessions to Redis, under prefixed keys."""
    removed = _removed_logs(backup)
    for owner, session_id, expires, value in backup.execute(_SESSIONS, [time.time()]):
        table, listed = key_of("table", session_id), key_of("logs", session_id)
        keys = [listed]
        yield "SET", prefix + table, value or b""
        for (log,) in backup.execute(_LOGS, [owner]):
            if (owner, log) not in removed:
                keys.append(key_of(log, session_id))
                entries = backup.execute(_ENTRIES, [owner, log])
                while rows := entries.fetchmany(_BATCH):
                    yield "RPUSH", prefix + keys[-1], *(entry or b"" for (entry,) in rows)
        yield "SADD", prefix + listed, *keys
        yield from (("EXPIREAT", prefix + key, int(expires)) for key in (table, *keys))


def _removed_logs(backup: sqlite3.Connection) -> set[tuple[int, str]]:
    """Return the logs that SQLite had not finished deleting, if the backup lists any."""
    if not backup.execute("PRAGMA table_info(removed_logs)").fetchall():
        return set()
    return set(backup.execute("SELECT owner, log FROM removed_logs"))
