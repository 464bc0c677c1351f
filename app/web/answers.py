"""The answer to a POST that leads to the table."""

from flask import current_app, g, make_response, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.http import parse_list_header

from . import notices

_REPRESENTATION = "return=representation"


def to_table(notice: str | None = None) -> ResponseReturnValue:
    """A redirect, or for a client that prefers it (RFC 7240) the page that it leads to.

    A notice travels as a code in the query, since flashing it would make a GET write.
    """
    is_in_place = _REPRESENTATION in parse_list_header(request.headers.get("Prefer", "").lower())
    if notices.is_sent_again() and notice not in (None, notices.NO_TABLE, notices.MISSED_BET):
        # This copy changed nothing, but the first may have, so neither is said.
        notice = None if request.endpoint == "table.play" else notices.SENT_AGAIN
    url = url_for("table.show", notice=notice)
    if not is_in_place:
        return redirect(url, 303)
    g.notice = notice
    page = current_app.view_functions["table.show"]()
    return make_response(page, {"Content-Location": url, "Preference-Applied": _REPRESENTATION})
