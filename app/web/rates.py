"""Rate limits for each client address: on what is costly, and never on moves."""

import math
import time
from contextlib import suppress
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
DRILL_LIMIT = "300/minute"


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


def check() -> None:
    """Make sure that new tables can be counted."""
    with suppress(TooManyRequests):
        current.store().call(_count, "health-checks", "1/second")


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
