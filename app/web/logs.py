"""Keeps the codes of invitations out of the logs, which print the addresses that hold them."""

import logging
import re

from flask import Flask

# A typed code may hold spaces, so it runs to whatever Werkzeug or Flask puts after the path.
_CODE = re.compile(r"(/at[/?]).+?(?= HTTP/| \[[A-Z]+\]$|$)", re.IGNORECASE | re.DOTALL)


def init_app(app: Flask) -> None:
    for name in (app.name, "waitress", "werkzeug"):
        logging.getLogger(name).addFilter(_hide_codes)


def without_codes(line: str) -> str:
    return _CODE.sub(r"\1...", line)


def _hide_codes(record: logging.LogRecord) -> bool:
    line = record.getMessage()
    if (hidden := without_codes(line)) != line:
        record.msg, record.args = hidden, ()
    return True
