"""The notices that say why a request changed nothing, and the redirect to the table."""

from flask import Flask, current_app, make_response, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.http import parse_list_header

from ..engine.errors import Refusal
from ..game.invitation import Denial
from ..game.saved_games import MOST_GAMES
from ..narration.denials import explain_denial
from ..narration.errors import explain
from ..narration.language import N_, _, number
from ..store.format import NewerFormatError
from .browser import browser

STALE = "stale"
NO_TOKEN = "no-token"
NO_TABLE = "no-table"
NO_PROGRESS = "no-progress"
NEWER_PROGRESS = "newer-progress"
OLD_ANSWER = "old-answer"
TOO_MANY_GAMES = "too-many-games"
MISSED_BET = "missed-bet"
SENT_AGAIN = "sent-again"
LEFT = "left"


def code_of(reason: Refusal | Denial) -> str:
    return reason.name.lower().replace("_", "-")


_NOTICES = {
    STALE: N_(
        "That page was out of date: the table had already moved on, perhaps by an earlier press. "
        "This is how it stands."
    ),
    NO_TOKEN: N_(
        "Nothing was changed. The form lacked the field “turn” from the table's latest page."
    ),
    NO_TABLE: N_("There is no table in this browser: it has expired, or cookies are blocked."),
    OLD_ANSWER: N_("That answer came from a page that was out of date, so it did not count."),
    MISSED_BET: N_("Your bet did not count: the cards were dealt before it arrived."),
    SENT_AGAIN: N_("There was no answer at first. This is how the table stands now."),
    LEFT: N_("You have left the table."),
    NEWER_PROGRESS: N_("This record was saved by a newer version. Upgrade to go on with it."),
    NO_PROGRESS: N_("Your practice record is damaged and cannot be read, so it starts afresh."),
}
_REFUSALS = {code_of(reason): reason for reason in Refusal}
_DENIALS = {code_of(reason): reason for reason in Denial}
_SKIPPED = N_("The others went on without you. Make your next bet or move to be waited for again.")
_SEAT_LOST = N_("The host has taken your seat back.")
_NEWER = N_(
    "Your table was saved by a newer version of this game and is left as it is. "
    "Upgrade to go on with it. If you start a new game, only its unfinished round is lost."
)
_DAMAGED = N_(
    "The table is damaged and cannot be read. "
    "The games that could be saved are under Games, as of their last finished round."
)
_NO_COOKIE = N_(
    "This browser did not keep the game's cookie, so the table cannot be shown. "
    "Allow cookies for this site, then start again."
)


def init_app(app: Flask) -> None:
    app.context_processor(lambda: {"notice": current_notice()})


def current_notice() -> str | None:
    if problem := browser.unreadable:
        return _(_NEWER if isinstance(problem, NewerFormatError) else _DAMAGED)
    code = browser.notice
    if code is None:
        return _(_NO_COOKIE) if _came_back_without_cookie() else None
    if not browser.is_open:
        return None
    # The Back button can return to a notice that is no longer true.
    needs_no_table = code in (OLD_ANSWER, NO_PROGRESS, NEWER_PROGRESS, SENT_AGAIN)
    is_true = needs_no_table or (code in (NO_TABLE, LEFT)) == (browser.place is None)
    return _worded(code) if is_true else None


def is_sent_again() -> bool:
    """Say whether the script has sent this form before, in which case it may have counted."""
    return "Sent-Again" in request.headers


def for_old_answer() -> str | None:
    return None if is_sent_again() else OLD_ANSWER


def too_many_games() -> str:
    values = {"most": number(MOST_GAMES)}
    if browser.is_guest and request.endpoint != "games.start":
        return _(
            "The host's browser keeps %(most)s games, and has no room for another. "
            "Ask the host to forget one under Games.",
            **values,
        )
    return _(
        "This browser keeps %(most)s games, and has no room for another. "
        "Under Games, forget one game or a whole series.",
        **values,
    )


def guests_news() -> str | None:
    """Tell a browser if its invitation has ended, it was skipped, or it has lost a seat."""
    participant = browser.participant
    if browser.place is None and browser.own.state.guest_pass:
        return explain_denial(Denial.INVITATION_ENDED)
    if participant and participant.was_skipped:
        return _(_SKIPPED)
    return _(_SEAT_LOST) if participant and participant.has_lost_a_seat else None


def _worded(code: str) -> str | None:
    if code == TOO_MANY_GAMES:
        return too_many_games()
    if code in _DENIALS:
        return _("Nothing was changed. %(reason)s", reason=explain_denial(_DENIALS[code]))
    if code in _REFUSALS:
        return _("Nothing was changed. %(reason)s", reason=explain(_REFUSALS[code]))
    return _(_NOTICES[code]) if code in _NOTICES else None


def _came_back_without_cookie() -> bool:
    """Say whether a game has just been started but the browser dropped the cookie.

    The set-up page is the referrer only after a start, since its links send none.
    """
    if (
        request.endpoint != "table.show"
        or current_app.config["SESSION_COOKIE_NAME"] in request.cookies
    ):
        return False
    host = request.headers.get("Host", "")
    forms = {host + url_for("table.show"), host + url_for("games.new")}
    return (request.referrer or "").partition("://")[2].partition("?")[0] in forms


_REPRESENTATION = "return=representation"


def to_table(notice: str | None = None) -> ResponseReturnValue:
    """Redirect to the table, or return its page if the client prefers that (RFC 7240).

    A notice travels as a code in the query, since flashing it would make a GET write.
    """
    is_in_place = _REPRESENTATION in parse_list_header(request.headers.get("Prefer", "").lower())
    if is_sent_again() and notice not in (None, NO_TABLE, MISSED_BET, LEFT):
        # The first copy of this form may have counted, so do not say that nothing changed.
        notice = None if request.endpoint == "table.play" else SENT_AGAIN
    url = url_for("table.show", notice=notice)
    if not is_in_place:
        return redirect(url, 303)
    browser.notice = notice
    page = current_app.view_functions["table.show"]()
    return make_response(page, {"Content-Location": url, "Preference-Applied": _REPRESENTATION})
