"""Sessions in Redis, shared by any number of machines."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any, cast

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.exceptions import NoPermissionError
from redis.retry import Retry

from .base import TIMEOUT_SECONDS, StoreError, Write

CLIENT_OPTIONS: dict[str, Any] = {
    "socket_timeout": TIMEOUT_SECONDS,
    "socket_connect_timeout": TIMEOUT_SECONDS,
    # A repeated save would meet its own value, and report a move that was made as stale.
    "retry": Retry(NoBackoff(), 0),
}
_MILLISECOND = timedelta(milliseconds=1)
_MOST_GRACE = timedelta(hours=1)
_SECONDS_BETWEEN_CHECKS = 5

TRIAL_PREFIX = "check:"
"""Starts the id of a session that a health check saves."""

_NEEDS_ALL_LOGS = -1

# A session's logs are listed in a set. They outlast its value by a little grace, so that a save
# has to renew them all only once that is used up, however many games there are. It is then told
# their names, in case the set has been lost.
#
# KEYS: the value, the set, the logs. ARGV: the expected value, the new one, its lifetime, the logs'
# lifetime, whether all logs are named, and for each log an action and an entry.
# Times stay strings: Redis 7.2.4 writes a round Lua number as 1e+9, and then refuses it.
# A full Redis refuses only a script's first write, so SET comes first.
_SAVE = f"""
local value, logs, lifetime, longest = KEYS[1], KEYS[2], ARGV[3], ARGV[4]
if (redis.call('GET', value) or '') ~= ARGV[1] then return 0 end
local left = redis.call('PTTL', logs)
local is_due = left < tonumber(lifetime) or left > tonumber(longest)
if is_due and ARGV[5] == 'no' then return {_NEEDS_ALL_LOGS} end
redis.call('SET', value, ARGV[2], 'PX', lifetime)

for key = 3, #KEYS do
    local log, action, entry = KEYS[key], ARGV[2 * key], ARGV[2 * key + 1]
    if action == 'remove' then redis.call('UNLINK', log) end
    if action == 'append' then
        redis.call('RPUSH', log, entry)
        redis.call('PEXPIRE', log, longest)
    end
    redis.call(redis.call('EXISTS', log) == 1 and 'SADD' or 'SREM', logs, log)
end
if is_due then
    redis.call('SADD', logs, logs)
    for _, log in ipairs(redis.call('SMEMBERS', logs)) do redis.call('PEXPIRE', log, longest) end
end
return 1
"""


class UnsafeRedisError(StoreError):
    """Redis is set up so that it may lose games. The message names the cause and the cure."""


def connect(url: str, **options: Any) -> Redis:
    """Make a client without connecting. Raises TypeError if the URL has an unknown option."""
    client: Redis = Redis.from_url(url, **CLIENT_OPTIONS | options)
    pool = client.connection_pool
    pool.connection_class(**pool.connection_kwargs)
    return client


def check_keeps_data(client: Redis) -> None:
    """Raise UnsafeRedisError if Redis may lose data.

    This uses INFO, since managed services often withhold CONFIG.
    """
    with as_store_error():
        try:
            info = client.info()
        except NoPermissionError:  # the game itself needs no such right
            return
    faults = []
    if not info.get("aof_enabled"):
        faults.append(
            "keeps no log, so a crash would lose games (first, or a restart would empty it, give "
            "it `redis-cli config set appendonly yes`; from then on run it with --appendonly yes)"
        )
    if info.get("maxmemory_policy") != "noeviction":
        faults.append("may evict games (run it with --maxmemory-policy noeviction)")
    if faults:
        raise UnsafeRedisError(
            f"Redis {', and '.join(faults)}. "
            "If it keeps its data safe in another way, set BLACKJACK_REDIS_CHECK=off."
        )


class RedisStore:
    def __init__(self, url: str, is_checked: bool) -> None:
        """If `is_checked`, nothing is saved to a Redis that may lose it."""
        self._redis = connect(url)
        self._is_checked = is_checked
        self._trusted_until = 0.0
        self._save = self._redis.register_script(_SAVE)

    def load(self, session_id: str) -> bytes | None:
        with as_store_error():
            return cast("bytes | None", self._redis.get(key_of("table", session_id)))

    def save(self, session_id: str, write: Write) -> bool:
        if time.monotonic() >= self._trusted_until:  # Redis may have been restarted or changed
            self.check_settings()
        answer = self._try_to_save(session_id, write, names_all_logs=write.expected is None)
        if answer == _NEEDS_ALL_LOGS:
            answer = self._try_to_save(session_id, write, names_all_logs=True)
        return bool(answer)

    def _try_to_save(self, session_id: str, write: Write, names_all_logs: bool) -> int:
        entries = {**write.appended, **write.replaced}
        actions = [
            *((log, "list", b"") for log in (write.all_logs() if names_all_logs else ())),
            *((log, "remove", b"") for log in (*write.removed, *write.replaced)),
            *((log, "append", entry) for log, entry in entries.items() if entry is not None),
        ]
        names = ["table", "logs", *(log for log, _, _ in actions)]
        longest = write.lifetime + min(write.lifetime / 100, _MOST_GRACE)
        values = [
            write.expected or b"",
            write.value,
            *(str(span // _MILLISECOND) for span in (write.lifetime, longest)),
            "yes" if names_all_logs else "no",
            *(value for _, action, entry in actions for value in (action, entry)),
        ]
        with as_store_error():
            return int(self._save([key_of(name, session_id) for name in names], values))

    def read_log(self, session_id: str, log: str, positions: range) -> dict[int, bytes]:
        if not positions:
            return {}
        with as_store_error():
            entries = self._redis.lrange(key_of(log, session_id), positions[0], positions[-1])
        return dict(enumerate(cast("list[bytes]", entries), positions.start))

    def log_length(self, session_id: str, log: str) -> int:
        with as_store_error():
            return self._redis.llen(key_of(log, session_id))

    def log_names(self, session_id: str, prefix: str) -> list[str]:
        with as_store_error():
            keys = cast("set[bytes]", self._redis.smembers(key_of("logs", session_id)))
        names = (key.decode().split(":")[1] for key in keys)
        return [name for name in names if name.startswith(prefix) and name != "logs"]

    def check_settings(self) -> None:
        """Raise UnsafeRedisError if Redis may lose data, or StoreError if it cannot be asked."""
        self._trusted_until = 0.0
        if self._is_checked:
            check_keeps_data(self._redis)
        self._trusted_until = time.monotonic() + _SECONDS_BETWEEN_CHECKS

    def check(self) -> None:
        self.check_settings()
        # A real save, so that it needs all that a game needs. Nobody has its id, and it soon goes.
        trial = Write(None, b"", timedelta(seconds=1), {"kept": b""}, removed=["removed"])
        self.save(TRIAL_PREFIX + secrets.token_hex(8), trial)


def key_of(name: str, session_id: str) -> str:
    return f"blackjack:{name}:{session_id}"


@contextmanager
def as_store_error() -> Iterator[None]:
    try:
        yield
    except RedisError as error:
        raise StoreError(f"Redis: {error}") from None
