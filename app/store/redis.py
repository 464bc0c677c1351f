"""Sessions in Redis, shared by any number of machines."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any, cast

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from .base import TIMEOUT_SECONDS, Change, StoreError

CLIENT_OPTIONS: dict[str, Any] = {
    "socket_timeout": TIMEOUT_SECONDS,
    "socket_connect_timeout": TIMEOUT_SECONDS,
    # A repeated save would meet its own value, and report a move that was made as stale.
    "retry": Retry(NoBackoff(), 0),
}
_MILLISECOND = timedelta(milliseconds=1)
_MOST_GRACE = timedelta(hours=1)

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
    redis.call(action == 'remove' and 'SREM' or 'SADD', logs, log)
    if action == 'remove' then redis.call('UNLINK', log) end
    if action == 'append' then
        redis.call('RPUSH', log, entry)
        redis.call('PEXPIRE', log, longest)
    end
end
if is_due then
    redis.call('SADD', logs, logs)
    for _, log in ipairs(redis.call('SMEMBERS', logs)) do redis.call('PEXPIRE', log, longest) end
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
        answer = self._try_to_save(session_id, change, names_all_logs=change.expected is None)
        if answer == _NEEDS_ALL_LOGS:
            answer = self._try_to_save(session_id, change, names_all_logs=True)
        return bool(answer)

    def _try_to_save(self, session_id: str, change: Change, names_all_logs: bool) -> int:
        entries = {**change.appended, **change.replaced}
        actions = [
            *((log, "list", b"") for log in (change.all_logs() if names_all_logs else ())),
            *((log, "remove", b"") for log in (*change.removed, *change.replaced)),
            *((log, "append", entry) for log, entry in entries.items() if entry is not None),
        ]
        names = ["table", "logs", *(log for log, _, _ in actions)]
        longest = change.lifetime + min(change.lifetime / 100, _MOST_GRACE)
        values = [
            change.expected or b"",
            change.value,
            *(str(time // _MILLISECOND) for time in (change.lifetime, longest)),
            "yes" if names_all_logs else "no",
            *(value for _, action, entry in actions for value in (action, entry)),
        ]
        with _as_store_error():
            return int(self._save([_key(name, session_id) for name in names], values))

    def read_log(self, session_id: str, log: str, positions: range) -> dict[int, bytes]:
        if not positions:
            return {}
        with _as_store_error():
            entries = self._redis.lrange(_key(log, session_id), positions[0], positions[-1])
        return dict(enumerate(cast("list[bytes]", entries), positions.start))

    def log_length(self, session_id: str, log: str) -> int:
        with _as_store_error():
            return self._redis.llen(_key(log, session_id))

    def log_names(self, session_id: str, prefix: str) -> list[str]:
        with _as_store_error():
            keys = cast("set[bytes]", self._redis.smembers(_key("logs", session_id)))
        names = (key.decode().split(":")[1] for key in keys)
        return [name for name in names if name.startswith(prefix)]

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
