"""Rate limits for each client address: on new tables and on exports, never on moves."""

import threading
import time
from collections.abc import Iterator

from flask import Flask, current_app
from flask_limiter import Limiter, RateLimitExceeded
from flask_limiter.util import get_remote_address
from limits.errors import StorageError
from werkzeug.exceptions import TooManyRequests

from ..store.base import StoreError
from . import current

EXPORT_LIMIT = "30/minute"
LONG_EXPORT_ROUNDS = 1000
_LIMITER = "blackjack.limiter"
# A long export holds a thread for as long as its reader stalls, so they may not have them all.
_long_exports = threading.BoundedSemaphore(2)


def install(app: Flask) -> None:
    if not app.config["NEW_TABLE_LIMIT"]:
        return
    url, options = app.config["REDIS_URL"], {"wrap_exceptions": True}
    if url:
        from ..store.redis import CLIENT_OPTIONS

        url, options = url.replace("unix://", "redis+unix://"), options | CLIENT_OPTIONS
    limiter = Limiter(
        get_remote_address,
        storage_uri=url or "memory://",
        storage_options=dict(options),
        key_prefix="blackjack",
    )
    # A limiter that is listed already adds no hooks. They would search every request for limits
    # on its route, and ours are counted by the functions below.
    app.extensions.setdefault("limiter", set()).add(limiter)
    limiter.init_app(app)
    app.extensions[_LIMITER] = limiter


def count_new_table() -> None:
    current.store().call(_count, "new-tables", current_app.config["NEW_TABLE_LIMIT"])


def count_export() -> None:
    current.store().call(_count, "exports", EXPORT_LIMIT)


def as_long_export(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """The chunks, if this worker has room for one more long export when the first is asked for."""
    if not _long_exports.acquire(blocking=False):
        raise TooManyRequests(retry_after=10)
    try:
        yield from chunks
    finally:
        _long_exports.release()


def _count(scope: str, rate: str) -> None:
    limiter: Limiter | None = current_app.extensions.get(_LIMITER)
    if limiter is None:
        return
    try:
        try:
            with limiter.shared_limit(rate, scope):
                pass
        except RateLimitExceeded:
            assert limiter.current_limit is not None
            wait = max(1, limiter.current_limit.reset_at - int(time.time()))
            raise TooManyRequests(retry_after=wait) from None
    except StorageError as error:
        raise StoreError(f"Redis: {error.storage_error}") from None
