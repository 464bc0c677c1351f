"""The answer to every POST that needs no correction."""

from flask import redirect, url_for
from flask.typing import ResponseReturnValue


def to_table(notice: str | None = None) -> ResponseReturnValue:
    """A notice travels as a code in the query, since flashing it would make a GET write."""
    return redirect(url_for("table.show", notice=notice), 303)
