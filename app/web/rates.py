"""Rate limits for each client address: on new tables and on exports, never on moves."""

import time

from flask import Flask, current_app
from flask_limiter import Limiter, RateLimitExceeded
from flask_limiter.util import get_remote_address
from limits.errors import StorageError
from werkzeug.exceptions import TooManyRequests

from ..store.base import StoreError
from . import current

EXPORT_LIMIT = "30/minute"
_LIMITER = "blackjack.limiter"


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
