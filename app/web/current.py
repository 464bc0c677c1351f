"""This browser's games, and the table that it is at: its own, or as a guest its host's."""

from collections.abc import Callable
from contextlib import suppress
from typing import cast

import flask
from flask import current_app, request

from ..game.game import Game
from ..game.invitation import Denial, DeniedError, GuestPass
from ..game.participant import Participant
from ..game.state import BrowserState, Update
from ..store.fail_fast import FailFastStore
from ..store.format import NewerFormatError, UnreadableError
from ..store.history import History
from ..store.session import GameSession, GameSessionInterface
from ..store.stored_session import ConflictError, StoredSession
from . import rights

session = cast(GameSession, flask.session)
_WHOLE_GAME = ("setup.start", "games.resume", "games.forget", "invitations.close")


class NoTableError(Exception):
    """A move came from a browser that has no running game."""


class NoTokenError(Exception):
    """A form for a running game came without its token."""


def store() -> FailFastStore:
    return _interface().store


def is_open() -> bool:
    """False for a request that has no session, or whose session could not be opened."""
    return isinstance(session, GameSession) and session.problem is None


def require_session() -> None:
    """Raise before a save that would replace a newer release's session as a mere side effect."""
    if isinstance(problem := stored().problem, NewerFormatError):
        raise problem


def unreadable() -> UnreadableError | None:
    """Why the stored session cannot be read, if it cannot."""
    return session.stored.problem if is_open() else None


def stored() -> StoredSession:
    """This browser's own."""
    if session.problem:
        raise session.problem
    return session.stored


def load_host(owner: str) -> StoredSession:
    return _interface().repository.load(owner)


def table_snapshot() -> StoredSession:
    """Of the browser whose game is on the table. No page may show a guest the rest of it."""
    own = stored()
    if own.state.guest_pass is None:
        return own
    if session.visited is None:
        session.visited = load_host(own.state.guest_pass.host)
    return session.visited


def participant() -> Participant | None:
    """None without a game, and for a guest whose invitation has ended."""
    visit, state = stored().state.guest_pass, table_snapshot().state
    is_welcome = not visit or (state.invitation and visit.key in state.invitation.guests)
    key = visit.key if visit else None
    return Participant(state, state.running, key) if state.running and is_welcome else None


def is_guest() -> bool:
    here = participant()
    return here is not None and not here.is_host


def game() -> Game | None:
    here = participant()
    return here.game if here else None


def history() -> History | None:
    running = game()
    return table_snapshot().history(running) if running else None


def member_to_act() -> Participant:
    """Refuses a form that was not made for the game as it stands, or is not this browser's."""
    here = participant()
    if here is None:
        raise DeniedError(Denial.INVITATION_ENDED) if stored().state.guest_pass else NoTableError
    _check_token(here)
    rights.check(request.endpoint, here, request.form)
    return here


def change_game(action: Callable[[Game], Game]) -> None:
    change_table(lambda participant: participant.play_on(action(participant.game)))


def change_table(action: Callable[[Participant], Update]) -> None:
    if stored().state.guest_pass is None:
        commit(lambda _: action(member_to_act()))
        return

    def on_the_latest(host: StoredSession) -> Update:
        session.visited = host
        return action(member_to_act())

    change_host(table_snapshot(), on_the_latest)
    session.modified = True  # a guest who plays keeps its own session, and so its seat, alive


def shelf_to_change() -> BrowserState:
    """This browser's own. Only its running game, which a guest has not, needs a token."""
    if here := participant():
        if here.is_host:
            _check_token(here)
        rights.check(request.endpoint, here, request.form)
    return stored().state


def change_shelf(action: Callable[[BrowserState], Update]) -> None:
    change_place(lambda _: action(shelf_to_change()))


def change_place(step: Callable[[StoredSession], Update]) -> None:
    """A commit that may end a visit. The host is then saved too, with the guest's seats back."""
    before = session.stored.state.guest_pass
    commit(step)
    if before and before != session.stored.state.guest_pass:
        _hand_seats_back(before)


def change_host(host: StoredSession, step: Callable[[StoredSession], Update]) -> None:
    session.visited = _interface().repository.update(host, step)


def commit(step: Callable[[StoredSession], Update]) -> None:
    """Save now, while the player can still be told that it failed. `step` may be asked again."""
    _interface().commit(session, step)


def save_values() -> None:
    if is_open():
        _interface().save_values(session)


def _check_token(here: Participant) -> None:
    """A form about a shared game as a whole names it, so that guests' moves do not spoil it."""
    token = request.form.get("turn", "").strip()
    is_for_this_game = here.invitation and request.form.get("table") == here.game.id
    if token != here.game.form_token and not (is_for_this_game and request.endpoint in _WHOLE_GAME):
        raise ConflictError if token else NoTokenError


def _hand_seats_back(visit: GuestPass) -> None:
    def without_the_guest(host: StoredSession) -> Update:
        invitation, running = host.state.invitation, host.state.running
        if not (running and invitation and visit.key in invitation.guests):
            raise ConflictError
        return Participant(host.state, running, visit.key).depart()

    with suppress(ConflictError):
        _interface().repository.update(load_host(visit.host), without_the_guest)


def _interface() -> GameSessionInterface:
    return cast(GameSessionInterface, current_app.session_interface)
