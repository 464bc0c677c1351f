"""Rate limits for each address, and queues within a worker. Moves are never limited."""

import math
import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from flask import Flask, current_app, request
from limits import RateLimitItem, parse, parse_many
from limits.errors import StorageError
from limits.storage import storage_from_string
from limits.strategies import FixedWindowRateLimiter, RateLimiter
from werkzeug.exceptions import TooManyRequests

from ..coach import chart, plays
from ..engine import CasinoRules
from ..store.base import StoreError
from .browser import browser

_T = TypeVar("_T")

EXPORT_LIMIT = "30/minute"
CHART_LIMIT = "10/minute"
DRILL_LIMIT = "300/minute"
WRONG_CODE_LIMIT = "10/minute"


class TooManyWrongCodesError(TooManyRequests):
    """An address has been guessing at invitations' codes."""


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
    browser.store.call(_count, "new-tables", current_app.config["NEW_TABLE_LIMIT"])


def count_export() -> None:
    with suppress(StoreError):  # a full Redis cannot count, but can still be read
        _count("exports", EXPORT_LIMIT)


def count_chart() -> None:
    with suppress(StoreError):
        _count("charts", CHART_LIMIT)


def count_drill() -> None:
    with suppress(StoreError):
        _count("drills", DRILL_LIMIT)


@contextmanager
def trying_a_code() -> Iterator[None]:
    """Look up one code at a time, so that each wrong guess is counted before the next."""
    with waiting_in(CODES):
        browser.store.call(_check_may_try_code)
        yield


def count_wrong_code() -> None:
    """Count a wrong code. This protects other people's tables, so no setting turns it off."""
    with suppress(StoreError), _limiter() as limiter:
        if not limiter.hit(parse(WRONG_CODE_LIMIT), *_counter("wrong-codes")):
            raise _too_many_wrong_codes(limiter)  # another worker has just counted the last


def check_counting() -> None:
    """Make sure that new tables can be counted."""
    with suppress(TooManyRequests):
        browser.store.call(_count, "health-checks", "1/second")


def _check_may_try_code() -> None:
    """Refuse every code once the limit is reached, or a guesser could still spot a right one."""
    with _limiter() as limiter:
        if not limiter.test(parse(WRONG_CODE_LIMIT), *_counter("wrong-codes")):
            raise _too_many_wrong_codes(limiter)


def _too_many_wrong_codes(limiter: RateLimiter) -> TooManyWrongCodesError:
    wait = _seconds_left(limiter, parse(WRONG_CODE_LIMIT), "wrong-codes")
    return TooManyWrongCodesError(retry_after=wait)


def _count(action: str, rates: str) -> None:
    if not current_app.config["NEW_TABLE_LIMIT"]:
        return
    with _limiter() as limiter:
        for rate in parse_many(rates):
            if not limiter.hit(rate, *_counter(action)):
                raise TooManyRequests(retry_after=_seconds_left(limiter, rate, action))


def _counter(action: str) -> tuple[str, str]:
    return action, request.remote_addr or ""


def _seconds_left(limiter: RateLimiter, rate: RateLimitItem, action: str) -> int:
    wait = limiter.get_window_stats(rate, *_counter(action)).reset_time - time.time()
    return max(1, math.ceil(wait))


@contextmanager
def _limiter() -> Iterator[RateLimiter]:
    try:
        yield current_app.extensions["rate_limiter"]
    except StorageError as error:
        raise StoreError(f"Redis: {error.storage_error}") from None


LONG_EXPORT_ROUNDS = 1000
_SECONDS_TO_WAIT = 10
# A long export holds a thread for as long as its reader stalls, so they may not have them all.
_long_exports = threading.BoundedSemaphore(2)
_making_a_chunk = threading.Lock()
CHARTS = threading.Lock()
DRILLS = threading.Lock()
CODES = threading.Lock()


@contextmanager
def waiting_in(queue: "threading.Lock") -> Iterator[None]:
    if not queue.acquire(timeout=_SECONDS_TO_WAIT):
        raise TooManyRequests(retry_after=_SECONDS_TO_WAIT)
    try:
        yield
    finally:
        queue.release()


def one_at_a_time(chunks: Iterator[bytes]) -> Generator[bytes, None, None]:
    """Make one chunk at a time across all exports, so that they cannot crowd out moves."""
    while True:
        with _making_a_chunk:
            chunk = next(chunks, None)
        if chunk is None:
            return
        yield chunk


def as_long_export(chunks: Iterator[bytes]) -> Generator[bytes, None, None]:
    """Yield the chunks, or raise a 429 if this worker has too many long exports running."""
    if not _long_exports.acquire(blocking=False):
        raise TooManyRequests(retry_after=10)
    try:
        yield from chunks
    finally:
        _long_exports.release()


def chart_for(rules: CasinoRules) -> chart.Chart:
    """Return the chart, waiting in the queue if it has to be worked out first."""
    return _queued(chart.chart_for, rules, chart.is_ready(rules))


def plays_for(rules: CasinoRules) -> tuple[plays.Play, ...]:
    """Return the count's plays, waiting in the queue if they have to be worked out first."""
    return _queued(plays.plays_for, rules, plays.is_ready(rules))


def _queued(work_out: Callable[[CasinoRules], _T], rules: CasinoRules, is_ready: bool) -> _T:
    if is_ready:
        return work_out(rules)
    count_chart()
    with waiting_in(CHARTS):
        return work_out(rules)
