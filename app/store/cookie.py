"""The session's cookie.

A browser sends one cookie to every port of a host, so servers with different stores have to share
it. It lists their ids, the most recently used first, and each server keeps the others'.
"""

import re
from datetime import UTC, datetime, timedelta

from flask import Flask, Request, Response

_MOST_IDS = 8
_SEPARATOR = "."
_ISSUED_ID = re.compile(r"[\w-]{43}", re.ASCII)
_POSSIBLE_ID = re.compile(r"[\w-]{1,64}", re.ASCII)
_LONGEST_A_BROWSER_KEEPS = timedelta(days=400)


def read_ids(app: Flask, request: Request) -> list[str]:
    value = request.cookies.get(app.session_interface.get_cookie_name(app), "")
    # An id becomes part of a store's key, so nothing of another shape gets that far.
    return list(filter(_POSSIBLE_ID.fullmatch, value.split(_SEPARATOR)[:_MOST_IDS]))


def write_id(app: Flask, response: Response, own: str, sent: list[str]) -> None:
    others = [other for other in sent if other != own and _ISSUED_ID.fullmatch(other)]
    lifetime = app.permanent_session_lifetime
    if others:  # they may be meant to last longer than ours
        lifetime = max(lifetime, _LONGEST_A_BROWSER_KEEPS)
    settings = app.session_interface
    response.set_cookie(
        settings.get_cookie_name(app),
        _SEPARATOR.join([own, *others][:_MOST_IDS]),
        expires=datetime.now(UTC) + lifetime,
        path=settings.get_cookie_path(app),
        domain=settings.get_cookie_domain(app),
        secure=settings.get_cookie_secure(app),
        httponly=settings.get_cookie_httponly(app),
        samesite=settings.get_cookie_samesite(app),
        partitioned=settings.get_cookie_partitioned(app),
    )
