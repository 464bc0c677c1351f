"""Rate limits for each client address: on what is costly, and never on moves."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from flask import Flask, current_app, request
from limits import RateLimitItem, parse, parse_many
from limits.errors import StorageError
from limits.storage import storage_from_string
from limits.strategies import FixedWindowRateLimiter, RateLimiter
from werkzeug.exceptions import TooManyRequests

from ..store.base import StoreError
from . import current, queues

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
    current.store().call(_count, "new-tables", current_app.config["NEW_TABLE_LIMIT"])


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
    """Codes take turns, so that each wrong one is counted before the next is looked up."""
    with queues.waiting_in(queues.CODES):
        current.store().call(_check_may_try_code)
        yield


def count_wrong_code() -> None:
    """This guards other people's tables, so no setting lifts it."""
    with suppress(StoreError), _limiter() as limiter:
        if not limiter.hit(parse(WRONG_CODE_LIMIT), *_counter("wrong-codes")):
            raise _too_many_wrong_codes(limiter)  # another worker has just counted the last


def check() -> None:
    """Make sure that new tables can be counted."""
    with suppress(TooManyRequests):
        current.store().call(_count, "health-checks", "1/second")


def _check_may_try_code() -> None:
    """A right code is refused too, or the answer would still tell right from wrong."""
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
