"""Rate limits for each client address: on new tables, exports and charts, never on moves."""

import math
import threading
import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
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
CHART_LIMIT = "10/minute"
LONG_EXPORT_ROUNDS = 1000
# A long export holds a thread for as long as its reader stalls, so they may not have them all.
_long_exports = threading.BoundedSemaphore(2)
_making_a_chunk = threading.Lock()
_making_a_chart = threading.Lock()
_SECONDS_TO_WAIT_FOR_A_CHART = 10


def init_app(app: Flask) -> None:
    url = app.config["REDIS_URL"]
    options: dict[str, Any] = {"wrap_exceptions": True}
    if url:
        from ..store.redis import CLIENT_OPTIONS

        url = url.replace("unix://", "redis+unix://")
        options |= CLIENT_OPTIONS | {"key_prefix": "blackjack:rate"}
    storage = storage_from_string(url or "memory://", **options)
    app.extensions["rate_limiter"] = FixedWindowRateLimiter(storage)


def count_new_table() -> None:
    current.store().call(_count, "new-tables", current_app.config["NEW_TABLE_LIMIT"])


def count_export() -> None:
    with suppress(StoreError):  # a full Redis cannot count, but can still be read
        _count("exports", EXPORT_LIMIT)


@contextmanager
def new_chart() -> Iterator[None]:
    """Counts it, and lets a worker make one at a time, so that tables keep their share of it."""
    with suppress(StoreError):
        _count("charts", CHART_LIMIT)
    if not _making_a_chart.acquire(timeout=_SECONDS_TO_WAIT_FOR_A_CHART):
        raise TooManyRequests(retry_after=_SECONDS_TO_WAIT_FOR_A_CHART)
    try:
        yield
    finally:
        _making_a_chart.release()


def check() -> None:
    """Make sure that new tables can be counted."""
    with suppress(TooManyRequests):
        current.store().call(_count, "health-checks", "1/second")


def one_at_a_time(chunks: Iterator[bytes]) -> Generator[bytes, None, None]:
    """Exports take turns, so that all of them together slow the tables no more than one does."""
    while True:
        with _making_a_chunk:
            chunk = next(chunks, None)
        if chunk is None:
            return
        yield chunk


def as_long_export(chunks: Iterator[bytes]) -> Generator[bytes, None, None]:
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
