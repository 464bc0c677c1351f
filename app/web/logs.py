"""Keeps invitation codes and harmless tracebacks out of the logs."""

import logging
import re

from flask import Flask

# A typed code may hold spaces, so it runs to whatever Werkzeug or Flask puts after the path.
_CODE = re.compile(r"(/at[/?]).+?(?= HTTP/| \[[A-Z]+\]$|$)", re.IGNORECASE | re.DOTALL)


class BrokenOffError(ConnectionAbortedError):
    """Makes the server drop a response that is under way. Whoever raises it logs the cause.

    Werkzeug's server is silent about any ConnectionError; waitress needs a filter.
    """


def init_app(app: Flask) -> None:
    for name in (app.name, "waitress", "werkzeug"):
        logging.getLogger(name).addFilter(_hide_codes)
    logging.getLogger("waitress").addFilter(_is_unexplained)


def without_codes(line: str) -> str:
    return _CODE.sub(r"\1...", line)


def _hide_codes(record: logging.LogRecord) -> bool:
    line = record.getMessage()
    if (hidden := without_codes(line)) != line:
        record.msg, record.args = hidden, ()
    return True


def _is_unexplained(record: logging.LogRecord) -> bool:
    return not (record.exc_info and isinstance(record.exc_info[1], BrokenOffError))
