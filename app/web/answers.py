"""The answer to a POST that leads to the table."""

from flask import g, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.http import parse_list_header

from . import current
from .setup.page import render_setup
from .table.rendering import render_table

_REPRESENTATION = "return=representation"


def to_table(notice: str | None = None) -> ResponseReturnValue:
    """A redirect, or for a client that prefers it (RFC 7240) the page that it leads to.

    A notice travels as a code in the query, since flashing it would make a GET write.
    """
    url = url_for("table.show", notice=notice)
    if _REPRESENTATION not in parse_list_header(request.headers.get("Prefer", "").lower()):
        return redirect(url, 303)
    g.notice = notice
    return render_home(), {"Content-Location": url, "Preference-Applied": _REPRESENTATION}


def render_home() -> str:
    game = current.game()
    return render_table(game) if game else render_setup()
