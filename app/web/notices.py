"""Why the last request changed nothing."""

from flask import Flask, current_app, g, request, url_for

from ..engine.errors import Refusal
from ..narration.errors import explain
from ..store.format import NewerFormatError
from . import current

STALE = "stale"
NO_TOKEN = "no-token"
NO_TABLE = "no-table"
NO_PROGRESS = "no-progress"


def code_of(reason: Refusal) -> str:
    return reason.name.lower().replace("_", "-")


_NOTICES = {
    STALE: (
        "That page was out of date: the table had already moved on, perhaps by an earlier press. "
        "This is how it stands."
    ),
    NO_TOKEN: "Nothing was changed. The form lacked the field “turn” from the table's latest page.",
    NO_TABLE: "There is no table in this browser: it has expired, or cookies are blocked.",
    NO_PROGRESS: "Your practice record is damaged and cannot be read, so it starts afresh.",
    **{code_of(reason): f"Nothing was changed. {explain(reason)}" for reason in Refusal},
}
_NEWER = (
    "Your table was saved by a newer version of this game and is left as it is. "
    "Upgrade to go on with it, or start a new game, which takes its place in this browser."
)
_DAMAGED = (
    "The game that was on the table is damaged and cannot be read. "
    "Any that were put away are still under Games, and you can start a new one."
)
_NO_COOKIE = (
    "This browser did not keep the game's cookie, so the table cannot be shown. "
    "Allow cookies for this site, then start again."
)


def init_app(app: Flask) -> None:
    app.context_processor(lambda: {"notice": current_notice()})


def current_notice() -> str | None:
    if problem := current.unreadable():
        return _NEWER if isinstance(problem, NewerFormatError) else _DAMAGED
    if "notice" in g:
        return _NOTICES.get(g.notice)
    code = request.args.get("notice")
    if code is None:
        return _NO_COOKIE if _came_back_without_cookie() else None
    if not current.is_open():
        return None
    # Back can return to a notice that has stopped being true.
    return _NOTICES.get(code) if (code == NO_TABLE) == (current.game() is None) else None


def _came_back_without_cookie() -> bool:
    """The set-up form leads to the table only by starting a game: its links send no referrer."""
    if (
        request.endpoint != "table.show"
        or current_app.config["SESSION_COOKIE_NAME"] in request.cookies
    ):
        return False
    host = request.headers.get("Host", "")
    forms = {host + url_for("table.show"), host + url_for("setup.show")}
    return (request.referrer or "").partition("://")[2].partition("?")[0] in forms
