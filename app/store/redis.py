"""Sessions in Redis, shared by any number of machines."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any, cast

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from ..game.records import Log
from .base import TIMEOUT_SECONDS, Change, StoreError

CLIENT_OPTIONS: dict[str, Any] = {
    "socket_timeout": TIMEOUT_SECONDS,
    "socket_connect_timeout": TIMEOUT_SECONDS,
    # A repeated save would meet its own value, and report a move that was made as stale.
    "retry": Retry(NoBackoff(), 0),
}
_MILLISECOND = timedelta(milliseconds=1)
_MOST_GRACE = timedelta(hours=1)

# A session's logs are listed in a set. They outlast its value by a little grace, so that a save
# has to renew them all only once that is used up, however many games there are.
#
# KEYS: the value, the set, the three logs of format 1 (which had no set), the logs to append to,
# the logs to remove. ARGV: expected value, new value, lifetime, grace, the entries to append.
# The keys left over when the entries run out are the ones to remove. The set lists itself too.
# A full Redis refuses only a script's first write, so SET comes first.
_SAVE = """
local value, logs = KEYS[1], KEYS[2]
local lifetime, longest = tonumber(ARGV[3]), ARGV[3] + ARGV[4]
if (redis.call('GET', value) or '') ~= ARGV[1] then return 0 end
redis.call('SET', value, ARGV[2], 'PX', lifetime)

local left = redis.call('PTTL', logs)
if left < lifetime or left > longest then
    left = longest
    redis.call('SADD', logs, logs, KEYS[3], KEYS[4], KEYS[5])
    for _, log in ipairs(redis.call('SMEMBERS', logs)) do redis.call('PEXPIRE', log, left) end
end
for key = 6, #KEYS do
    local log, entry = KEYS[key], ARGV[key - 1]
    if entry then
        redis.call('RPUSH', log, entry)
        redis.call('PEXPIRE', log, left)
        redis.call('SADD', logs, log)
    else
        redis.call('UNLINK', log)
        redis.call('SREM', logs, log)
    end
end
return 1
"""


class RedisStore:
    def __init__(self, url: str) -> None:
        self._redis = Redis.from_url(url, **CLIENT_OPTIONS)
        pool = self._redis.connection_pool
        pool.connection_class(**pool.connection_kwargs)  # refuses unknown options; sends nothing
        self._save = self._redis.register_script(_SAVE)

    def load(self, session_id: str) -> bytes | None:
        with _as_store_error():
            return cast("bytes | None", self._redis.get(_key("table", session_id)))

    def save(self, session_id: str, change: Change) -> bool:
        names = ["table", "logs", *Log, *change.appended, *change.removed]
        grace = min(change.lifetime / 100, _MOST_GRACE)
        times = [b"%d" % (time // _MILLISECOND) for time in (change.lifetime, grace)]
        values = [change.expected or b"", change.value, *times, *change.appended.values()]
        with _as_store_error():
            return bool(self._save([_key(name, session_id) for name in names], values))

    def read_log(self, session_id: str, log: str, positions: range) -> dict[int, bytes]:
        if not positions:
            return {}
        with _as_store_error():
            entries = self._redis.lrange(_key(log, session_id), positions[0], positions[-1])
        return dict(enumerate(cast("list[bytes]", entries), positions.start))

    def check(self) -> None:
        # A real save, so that it needs all that a game needs. Nobody has its id, and it soon goes.
        trial = Change(None, b"", timedelta(seconds=1), {"kept": b""}, removed=["removed"])
        self.save(f"check:{secrets.token_hex(8)}", trial)


def _key(name: str, session_id: str) -> str:
    return f"blackjack:{name}:{session_id}"


@contextmanager
def _as_store_error() -> Iterator[None]:
    try:
        yield
    except RedisError as error:
        raise StoreError(f"Redis: {error}") from None
