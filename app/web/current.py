"""This browser's games, in its session."""

from typing import cast

import flask
from flask import current_app, request

from ..game.game import Game
from ..game.shelf import Shelf, Update
from ..store.base import StoreError
from ..store.fail_fast import FailFastStore
from ..store.format import UnreadableError
from ..store.history import History
from ..store.session import ConflictError, GameSession, GameSessionInterface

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
    problem = getattr(session, "problem", None)
    return problem if isinstance(problem, UnreadableError) else None


def shelf() -> Shelf:
    """Empty if what was stored cannot be read."""
    if isinstance(session.problem, StoreError):
        raise session.problem
    return session.shelf


def game() -> Game | None:
    return shelf().running


def history() -> History | None:
    running = game()
    return history_of(running) if running else None


def history_of(own_game: Game) -> History:
    return History(store(), session.sid, own_game)


def game_called(game_id: str) -> Game:
    """One of this browser's games, running or put away."""
    running, token = game(), shelf().games.get(game_id)
    if running and running.id == game_id:
        return running
    if token is None:
        raise ConflictError
    return _interface().fetch(session, token)


def shelf_to_change() -> Shelf:
    """Refuses a form that was not made for the running game as it stands."""
    running, token = game(), request.form.get("turn", "").strip()
    if running and token != running.token:
        raise ConflictError if token else NoTokenError
    return shelf()


def game_to_change() -> Game:
    running = shelf_to_change().running
    if running is None:
        raise NoTableError
    return running


def save(changed: Game) -> None:
    """Store the running game's next step."""
    commit(shelf().continuing(changed))


def commit(update: Update) -> None:
    # Flask saves a session after the error handlers have had their turn, which is too late to
    # tell a player that the move was not made.
    _interface().commit(session, update)


def is_stored() -> bool:
    return session.stored.raw is not None


def commit_values() -> None:
    """Store the session's values now, unless that would cut off games that cannot be opened."""
    if session.problem:
        raise session.problem
    _interface().commit(session)


def _interface() -> GameSessionInterface:
    return cast(GameSessionInterface, current_app.session_interface)
