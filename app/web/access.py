"""How a POST route declares who may use it, and which form it reads.

A route without one of these three decorators can change nothing.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import request
from flask.typing import ResponseReturnValue

from ..engine import InvalidValueError
from ..engine.errors import forbid
from ..game.invitation import Denial, DeniedError
from ..game.participant import Participant
from ..store.stored_session import ConflictError
from . import notices
from .browser import browser
from .forms import TypedForm
from .notices import to_table

View = Callable[..., ResponseReturnValue]
Condition = Callable[[Participant, Any], None]
"""Raises unless this participant may send this parsed form now."""


class NoTokenError(Exception):
    """A form for a running game came without its token."""


def at_table(
    *conditions: Condition,
    form: type[TypedForm] | None = None,
    refused: Callable[[Any], str] | None = None,
    stale: Callable[[], str | None] = lambda: notices.STALE,
    whole_game: bool = False,
) -> Callable[[View], View]:
    """Declare a route that changes the table, for a form with its token that meets the conditions.

    The view is given the `form` if that is valid; otherwise `refused` shows it with its errors.
    `stale` gives the notice for an old token. A form about the `whole_game` outlasts guests' moves.
    """

    def grant(parsed: TypedForm | None) -> None:
        def check() -> None:
            for condition in conditions:
                condition(browser.at_table, parsed)

        def check_with_token() -> None:
            check_token()
            check()

        check()
        browser.check_table_right, browser.check_own_right = check_with_token, _allow

    def check_token() -> None:
        _check_token(browser.at_table, whole_game)

    return _declare(check_token, grant, form, refused, stale)


def own_games(
    *conditions: Condition,
    form: type[TypedForm],
    refused: Callable[[Any], str],
    stale: Callable[[], str | None] = lambda: notices.STALE,
) -> Callable[[View], View]:
    """Declare a route that changes this browser's own games. Only a host's form needs a token."""

    def check_token() -> None:
        if browser.participant and browser.participant.is_host:
            _check_token(browser.participant, whole_game=True)

    def grant(parsed: TypedForm | None) -> None:
        def check() -> None:
            check_token()
            for condition in conditions if browser.participant else ():
                condition(browser.at_table, parsed)

        check()
        browser.check_own_right = check

    return _declare(check_token, grant, form, refused, stale)


def anyone(view: View) -> View:
    """Declare a route that needs no table and no token, and reads its own form."""

    @wraps(view)
    def allowed(**values: Any) -> ResponseReturnValue:
        browser.check_own_right = _allow
        return view(**values)

    return _marked(allowed)


def is_host(participant: Participant, form: object) -> None:
    _deny_unless(participant.is_host, Denial.HOST_ONLY)


def plays(participant: Participant, form: object) -> None:
    """Allow the host, and any guest who has a seat."""
    _deny_unless(participant.is_host or bool(participant.seats), Denial.NO_SEAT)


def holds_its_seats(participant: Participant, form: TypedForm) -> None:
    """Allow a form only if each seat that it is about is this browser's."""
    _deny_unless(set(form.named_seats) <= set(participant.seats), Denial.NOT_YOUR_SEAT)


def has_the_turn(participant: Participant, form: object) -> None:
    turn = participant.game.table.round.turn
    _deny_unless(turn is None or turn.seat in participant.seats, Denial.NOT_YOUR_SEAT)


def between_rounds(participant: Participant, form: object) -> None:
    forbid(participant.game.table.seating_refusal())


def _declare(
    check_token: Callable[[], None],
    grant: Callable[[TypedForm | None], None],
    form: type[TypedForm] | None,
    refused: Callable[[Any], str] | None,
    stale: Callable[[], str | None],
) -> Callable[[View], View]:
    def answer(view: View, values: dict[str, Any]) -> ResponseReturnValue:
        check_token()
        if form is None or refused is None:
            grant(None)
            return view(**values)
        parsed = form(request.form, participant=browser.participant)
        is_valid = parsed.validate()
        grant(parsed)
        try:
            if is_valid:
                return view(parsed, **values)
        except InvalidValueError as error:
            parsed.reject(error)
        return refused(parsed), 400

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(**values: Any) -> ResponseReturnValue:
            try:
                return answer(view, values)
            except ConflictError:
                return to_table(stale())

        return _marked(guarded)

    return decorate


def _check_token(participant: Participant, whole_game: bool) -> None:
    token, game = request.form.get("turn", "").strip(), participant.game
    names_the_game = participant.invitation and request.form.get("table") == game.id
    if token != game.form_token and not (whole_game and names_the_game):
        raise ConflictError if token else NoTokenError


def _deny_unless(is_allowed: bool, denial: Denial) -> None:
    if not is_allowed:
        raise DeniedError(denial)


def _allow() -> None:
    pass


def _marked(view: View) -> View:
    view.declares_its_right = True  # type: ignore[attr-defined]
    return view
