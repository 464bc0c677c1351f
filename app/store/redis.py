"""Tables in Redis, shared by any number of machines."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from .base import TIMEOUT_SECONDS, Change, StoreError
from .records import Log

CLIENT_OPTIONS: dict[str, Any] = {
    "socket_timeout": TIMEOUT_SECONDS,
    "socket_connect_timeout": TIMEOUT_SECONDS,
    # A repeated save would meet its own value, and report a move that was made as stale.
    "retry": Retry(NoBackoff(), 0),
}

# KEYS: the table, then its logs. ARGV: expected value, new value, lifetime, whether to clear the
# logs, then an entry (or nothing) for each log. A full Redis refuses only a script's first
# write, so SET comes first.
_SAVE = """
if (redis.call('GET', KEYS[1]) or '') ~= ARGV[1] then return 0 end
redis.call('SET', KEYS[1], ARGV[2], 'EX', ARGV[3])
for log = 2, #KEYS do
    if ARGV[4] == '1' then redis.call('UNLINK', KEYS[log]) end
    if ARGV[log + 3] ~= '' then redis.call('RPUSH', KEYS[log], ARGV[log + 3]) end
    redis.call('EXPIRE', KEYS[log], ARGV[3])
end
return 1
"""


class RedisStore:
    def __init__(self, url: str) -> None:
        self._redis = Redis.from_url(url, **CLIENT_OPTIONS)
        self._save = self._redis.register_script(_SAVE)

    def load(self, table_id: str) -> bytes | None:
        with _as_store_error():
            return cast("bytes | None", self._redis.get(_table_key(table_id)))

    def save(self, table_id: str, change: Change) -> bool:
        keys = [_table_key(table_id), *(_log_key(table_id, log) for log in Log)]
        lifetime = int(change.lifetime.total_seconds())
        entries = [change.appended.get(log, b"") for log in Log]
        values = [change.expected or b"", change.value, b"%d" % lifetime, b"%d" % change.clear_logs]
        with _as_store_error():
            return bool(self._save(keys, values + entries))

    def read_log(self, table_id: str, log: Log, positions: range) -> list[bytes]:
        if not positions:
            return []
        with _as_store_error():
            entries = self._redis.lrange(_log_key(table_id, log), positions[0], positions[-1])
        return cast("list[bytes]", entries)

    def check(self) -> None:
        with _as_store_error():
            # Writes nothing, as the key never exists, but a full or read-only Redis refuses it.
            self._redis.set("blackjack:check", b"", xx=True)


def _table_key(table_id: str) -> str:
    return f"blackjack:table:{table_id}"


def _log_key(table_id: str, log: Log) -> str:
    return f"blackjack:{log}:{table_id}"


@contextmanager
def _as_store_error() -> Iterator[None]:
    try:
        yield
    except RedisError as error:
        raise StoreError(f"Redis: {error}") from None
