"""This browser's games, in its session."""

from collections.abc import Callable
from typing import cast

import flask
from flask import current_app, request

from ..game.game import Game
from ..game.shelf import Shelf, Update
from ..store.base import StoreError
from ..store.fail_fast import FailFastStore
from ..store.format import UnreadableError
from ..store.history import History
from ..store.repository import ConflictError, Snapshot
from ..store.session import GameSession, GameSessionInterface

session = cast(GameSession, flask.session)


class NoTableError(Exception):
    """A move came from a browser that has no running game."""


class NoTokenError(Exception):
    """A form for a running game came without its token."""


def store() -> FailFastStore:
    return _interface().store


def is_open() -> bool:
    """False for a request that has no session, or whose session could not be opened."""
    return isinstance(session, GameSession) and session.problem is None


def unreadable() -> UnreadableError | None:
    """Why the stored session cannot be read, if it cannot."""
    if is_open() and session.snapshot.is_damaged:
        return UnreadableError("the session is damaged")
    problem = getattr(session, "problem", None)
    return problem if isinstance(problem, UnreadableError) else None


def snapshot() -> Snapshot:
    """Empty if a newer release stored it."""
    if isinstance(session.problem, StoreError):
        raise session.problem
    return session.snapshot


def game() -> Game | None:
    return snapshot().shelf.running


def history() -> History | None:
    running = game()
    return snapshot().history(running) if running else None


def shelf_to_change() -> Shelf:
    """Refuses a form that was not made for the running game as it stands."""
    running, token = game(), request.form.get("turn", "").strip()
    if running and token != running.token:
        raise ConflictError if token else NoTokenError
    return snapshot().shelf


def game_to_change() -> Game:
    running = shelf_to_change().running
    if running is None:
        raise NoTableError
    return running


def change_game(action: Callable[[Game], Game]) -> None:
    change_shelf(lambda shelf: shelf.continuing(action(game_to_change())))


def change_shelf(action: Callable[[Shelf], Update]) -> None:
    commit(lambda _: action(shelf_to_change()))


def commit(step: Callable[[Snapshot], Update]) -> None:
    """Save now, while the player can still be told that it failed. `step` may be asked again."""
    _interface().commit(session, step)


def save_values() -> None:
    if is_open():
        _interface().save_values(session)


def _interface() -> GameSessionInterface:
    return cast(GameSessionInterface, current_app.session_interface)
