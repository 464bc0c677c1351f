"""This browser's table. No other module touches `flask.session`."""

from typing import TypeVar, cast

from flask import Response, current_app, request, session
from werkzeug.local import LocalProxy

from ..store.base import StoreError
from ..store.fail_fast import FailFastStore
from ..store.format import UnreadableError
from ..store.history import History
from ..store.session import SITTING, ConflictError, TableSession, TableSessionInterface
from ..store.sitting import Sitting
from .redirects import to_table

T = TypeVar("T")

_session = cast(TableSession, session)


class NoTableError(Exception):
    """A move came from a browser that has no table."""


def store() -> FailFastStore:
    return cast(TableSessionInterface, current_app.session_interface).store


def sitting() -> Sitting | None:
    """None if there is no table, or none that can be read."""
    found: Sitting | None = _session.get(SITTING)
    if found is None and isinstance(_session.problem, StoreError):
        raise _session.problem
    return found


def unreadable() -> UnreadableError | None:
    return _session.problem if isinstance(_session.problem, UnreadableError) else None


def history() -> History | None:
    found = sitting()
    return History(store(), _session.sid, found) if found else None


def check_turn(running: Sitting) -> None:
    """Refuse a form that was not made for the table as it stands."""
    if request.form.get("turn", "").strip() != running.turn:
        raise ConflictError


def sitting_to_change() -> Sitting:
    found = sitting()
    if found is None:
        raise NoTableError
    check_turn(found)
    return found


def save(changed: Sitting, *, is_new_table: bool = False) -> Response:
    """Store the change and give the redirect to the table."""
    app, opened, response = _unproxied(current_app), _unproxied(_session), to_table()
    opened.continues = None if is_new_table else opened[SITTING]
    opened[SITTING] = changed
    try:
        # Flask would save after the error handlers have had their turn; now, a failure meets them.
        app.session_interface.save_session(app, opened, response)
    finally:
        opened.modified = False
    return response


def _unproxied(proxy: T) -> T:
    """Saving reads dozens of attributes, and each would cost a look-up through the proxy."""
    return cast("LocalProxy[T]", proxy)._get_current_object()
