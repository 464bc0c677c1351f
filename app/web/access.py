"""How a POST route declares who may use it, and which form it reads.

A route without one of these decorators can change nothing.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any, NamedTuple

from flask import request
from flask.typing import ResponseReturnValue

from ..engine import InvalidValueError
from ..engine.errors import forbid
from ..game.invitation import Denial, DeniedError
from ..game.lobby import Lobby
from ..game.participant import Participant
from ..store.stored_session import ConflictError
from . import notices
from .browser import browser
from .forms import TypedForm
from .notices import to_table

View = Callable[..., ResponseReturnValue]
Condition = Callable[[Any, Any], None]
"""Raises unless this participant may send this parsed form now."""


class NoTokenError(Exception):
    """A form for a running game came without its token."""


@dataclass(frozen=True)
class Right:
    """What a route needs of the browser that sends its form."""

    conditions: tuple[Condition, ...]
    needs_table: bool
    """If not, the route changes the browser's own games, and only a host's form needs a token."""
    whole_game: bool
    """Whether the form stays valid while guests play, as long as it names the game."""

    def check_token(self) -> None:
        me = browser.at_table if self.needs_table else browser.participant
        if me is None or not (self.needs_table or me.is_host):
            return
        token = request.form.get("turn", "").strip()
        names_the_game = me.invitation and request.form.get("table") == me.game.id
        if token != me.game.form_token and not (self.whole_game and names_the_game):
            raise ConflictError if token else NoTokenError

    def check(self, form: TypedForm | None) -> None:
        self.check_token()
        for condition in self.conditions if browser.place else ():
            condition(browser.place, form)

    def grant(self, form: TypedForm | None) -> None:
        """Check now, and have the browser check again on each attempt to save."""
        check = partial(self.check, form)
        check()
        if self.needs_table:
            browser.check_table_right, browser.check_own_right = check, _allow
        else:
            browser.check_own_right = check


class LobbyRight(Right):
    """A lobby's forms have no token, since friends may join at any moment."""

    def check_token(self) -> None:
        pass

    def check(self, form: TypedForm | None) -> None:
        for condition in self.conditions:
            condition(browser.in_lobby, form)


class Reads(NamedTuple):
    """A route's form. The view gets it if it is valid; if not, `refused` shows its errors."""

    form: type[TypedForm]
    refused: Callable[[Any], str]


def at_table(
    *conditions: Condition,
    reads: Reads | None = None,
    stale: Callable[[], str | None] = lambda: notices.STALE,
    whole_game: bool = False,
) -> Callable[[View], View]:
    """Declare a route that changes the table. `stale` gives the notice for an old token."""
    return partial(_guarded, Right(conditions, True, whole_game), reads, stale)


def own_games(
    *conditions: Condition,
    reads: Reads,
    stale: Callable[[], str | None] = lambda: notices.STALE,
) -> Callable[[View], View]:
    """Declare a route that changes this browser's own games."""
    return partial(_guarded, Right(conditions, needs_table=False, whole_game=True), reads, stale)


def in_lobby(*conditions: Condition, reads: Reads | None = None) -> Callable[[View], View]:
    """Declare a route that changes the lobby that this browser is in."""
    return partial(_guarded, LobbyRight(conditions, True, False), reads, lambda: notices.STALE)


def or_in_lobby(lobby_view: View) -> Callable[[View], View]:
    """Give a table's route another view, for as long as there is only a lobby."""

    def decorate(view: View) -> View:
        return wraps(view)(lambda: lobby_view() if browser.lobby else view())

    return decorate


def anyone(view: View) -> View:
    """Declare a route that needs no table and no token, and reads its own form."""

    @wraps(view)
    def allowed(**values: Any) -> ResponseReturnValue:
        browser.check_own_right = _allow
        return view(**values)

    return _marked(allowed)


def is_host(participant: Participant | Lobby, form: object) -> None:
    _deny_unless(participant.is_host, Denial.HOST_ONLY)


def plays(participant: Participant, form: object) -> None:
    """Allow the host, and any guest who has a seat."""
    _deny_unless(participant.is_host or bool(participant.seats), Denial.NO_SEAT)


def holds_its_seats(participant: Participant, form: TypedForm) -> None:
    """Allow a form only if each seat that it is about is this browser's."""
    _deny_unless(set(form.named_seats) <= set(form.seats_of(participant)), Denial.NOT_YOUR_SEAT)


def has_the_turn(participant: Participant, form: object) -> None:
    turn = participant.game.table.round.turn
    _deny_unless(turn is None or turn.seat in participant.seats, Denial.NOT_YOUR_SEAT)


def between_rounds(participant: Participant, form: object) -> None:
    forbid(participant.game.table.seating_refusal())


def _guarded(
    right: Right, reads: Reads | None, stale: Callable[[], str | None], view: View
) -> View:
    @wraps(view)
    def guarded(**values: Any) -> ResponseReturnValue:
        try:
            if reads:
                return _answer_form(right, reads, partial(view, **values))
            right.grant(None)
            return view(**values)
        except ConflictError:
            return to_table(stale())

    return _marked(guarded)


def _answer_form(right: Right, reads: Reads, view: View) -> ResponseReturnValue:
    """Check the token, then the right, and only then tell of any wrong values."""
    right.check_token()
    form = reads.form(request.form, participant=browser.participant)
    is_valid = form.validate()
    right.grant(form)
    try:
        if is_valid:
            return view(form)
    except InvalidValueError as error:
        form.reject(error)
    return reads.refused(form), 400


def _deny_unless(is_allowed: bool, denial: Denial) -> None:
    if not is_allowed:
        raise DeniedError(denial)


def _allow() -> None:
    pass


def _marked(view: View) -> View:
    view.declares_its_right = True  # type: ignore[attr-defined]
    return view
