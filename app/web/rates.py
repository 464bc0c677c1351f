"""Rate limits for each client address: on new tables and on exports, never on moves."""

import math
import threading
import time
from collections.abc import Iterator
from typing import Any

from flask import Flask, current_app, request
from limits import parse_many
from limits.errors import StorageError
from limits.storage import storage_from_string
from limits.strategies import FixedWindowRateLimiter, RateLimiter
from werkzeug.exceptions import TooManyRequests

from ..store.base import StoreError
from . import current

EXPORT_LIMIT = "30/minute"
LONG_EXPORT_ROUNDS = 1000
# A long export holds a thread for as long as its reader stalls, so they may not have them all.
_long_exports = threading.BoundedSemaphore(2)


def init_app(app: Flask) -> None:
    url = app.config["REDIS_URL"]
    options: dict[str, Any] = {"wrap_exceptions": True}
    if url:
        from ..store.redis import CLIENT_OPTIONS

        url, options = url.replace("unix://", "redis+unix://"), options | CLIENT_OPTIONS
    storage = storage_from_string(url or "memory://", **options)
    app.extensions["rate_limiter"] = FixedWindowRateLimiter(storage)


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


def _count(action: str, rates: str) -> None:
    if not current_app.config["NEW_TABLE_LIMIT"]:
        return
    limiter: RateLimiter = current_app.extensions["rate_limiter"]
    counter = (action, request.remote_addr or "")
    try:
        for rate in parse_many(rates):
            if not limiter.hit(rate, *counter):
                wait = limiter.get_window_stats(rate, *counter).reset_time - time.time()
                raise TooManyRequests(retry_after=max(1, math.ceil(wait)))
    except StorageError as error:
        raise StoreError(f"Redis: {error.storage_error}") from None
