"""What each kind of failure looks like to the player."""

from flask import Flask, Response, current_app, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import (
    BadRequest,
    HTTPException,
    InternalServerError,
    SecurityError,
    ServiceUnavailable,
)

from ..engine import IllegalMoveError
from ..game.invitation import DeniedError
from ..game.saved_games import TooManyGamesError
from ..learning.progress import MOST_LEARNERS, TooManyLearnersError
from ..narration.language import N_, _
from ..settings import a_trusted_host
from ..store.base import StoreError
from ..store.format import UnreadableError
from ..store.stored_session import ConflictError
from . import notices
from .access import NoTokenError
from .browser import NoTableError, browser
from .http import MAX_ADDRESS_BYTES, MAX_BODY_BYTES, UnreadableFormError
from .notices import to_table

_PAGES = {
    400: (
        N_("That request made no sense"),
        N_("The server could not read it, so nothing was changed."),
    ),
    403: (
        N_("That came from another site"),
        N_("Only this game's own pages can make a move, so nothing was changed."),
    ),
    404: (N_("There is no such page"), N_("The address may be mistyped or out of date.")),
    405: (
        N_("That address does not work this way"),
        N_("Moves are made with the buttons at the table. Nothing was changed."),
    ),
    413: (
        N_("That was too much to send"),
        N_("A form can hold up to %(kilobytes)s KB, so nothing was changed."),
    ),
    414: (
        N_("That address is too long"),
        N_("An address can hold up to %(kilobytes)s KB, so nothing was changed."),
    ),
    429: (
        N_("Not so fast, please"),
        N_(
            "Too many new tables, exports, charts or drills have been asked for just now. "
            "A running game is not affected."
        ),
    ),
    500: (N_("Something went wrong"), N_("The fault is ours. Your table is as it was last saved.")),
    503: (
        N_("The tables cannot be reached"),
        N_(
            "The server cannot read or save tables just now, so your last move may not have "
            "counted. Try again in a moment: the game goes on from where it was last saved."
        ),
    ),
}


def init_app(app: Flask) -> None:
    app.register_error_handler(ConflictError, lambda error: to_table(notices.STALE))
    app.register_error_handler(NoTokenError, lambda error: to_table(notices.NO_TOKEN))
    app.register_error_handler(NoTableError, lambda error: to_table(notices.NO_TABLE))
    app.register_error_handler(IllegalMoveError, lambda e: to_table(notices.code_of(e.reason)))
    app.register_error_handler(DeniedError, lambda e: to_table(notices.code_of(e.reason)))
    app.register_error_handler(TooManyGamesError, lambda error: to_table(notices.TOO_MANY_GAMES))
    app.register_error_handler(TooManyLearnersError, _too_many_learners)
    app.register_error_handler(StoreError, _store_failed)
    app.register_error_handler(UnreadableError, _unreadable)
    app.register_error_handler(UnreadableFormError, _unreadable_form)
    app.register_error_handler(SecurityError, _untrusted_host)
    app.register_error_handler(HTTPException, _http_error)
    app.after_request(_save_values)


def _save_values(response: Response) -> Response:
    """Save the session's values now. Flask would do it too late to show our error page."""
    try:
        browser.save_session_values()
    except StoreError as error:
        return current_app.make_response(_store_failed(error))
    return response


def _http_error(error: HTTPException) -> ResponseReturnValue:
    if (code := error.code or 500) not in _PAGES:
        return _page(error, error.name, _("Nothing was changed."))
    heading, explanation = _PAGES[code]
    most_bytes = MAX_ADDRESS_BYTES if code == 414 else MAX_BODY_BYTES
    return _page(error, _(heading), _(explanation, kilobytes=most_bytes // 1024))


def _untrusted_host(error: SecurityError) -> ResponseReturnValue:
    # Flask builds no URLs for such a request, and the page needs them.
    trusted = a_trusted_host(current_app.config["TRUSTED_HOSTS"])
    with current_app.request_context(request.environ | {"HTTP_HOST": trusted}):
        return _http_error(error)


def _store_failed(error: StoreError) -> ResponseReturnValue:
    current_app.logger.error("The store failed: %s", error)
    browser.notice = None  # it was about a table that is not shown after all
    return _http_error(ServiceUnavailable(retry_after=5))


def _unreadable(error: UnreadableError) -> ResponseReturnValue:
    current_app.logger.error("A game cannot be read: %s", error)
    return _page(InternalServerError(), _("This game cannot be read"), _("Nothing was changed."))


def _too_many_learners(error: TooManyLearnersError) -> ResponseReturnValue:
    explanation = _(
        "This browser keeps the records of %(most)s people, so that answer was not saved. "
        "To make room, choose a name at the top of Learn, and forget that record.",
        most=MOST_LEARNERS,
    )
    return _page(BadRequest(), _("There is no room for another learner"), explanation)


def _unreadable_form(error: UnreadableFormError) -> ResponseReturnValue:
    return _page(error, _("That form could not be read"), error.description or "")


def _page(error: HTTPException, heading: str, explanation: str) -> ResponseReturnValue:
    wait = getattr(error, "retry_after", None)
    page = render_template("error.html", heading=heading, explanation=explanation, wait=wait)
    return page, error.code or 500, error.get_headers()
