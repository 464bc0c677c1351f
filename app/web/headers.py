"""The security and caching headers on every response, and the cookies beside the session's."""

from datetime import timedelta

from flask import Flask, current_app, request
from werkzeug import Response

_SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    # With no-referrer, browsers would send "Origin: null" from our own forms.
    "Referrer-Policy": "same-origin",
}


def init_app(app: Flask) -> None:
    app.after_request(_add_headers)


def set_cookie(response: Response, name: str, value: str, max_age: timedelta | None = None) -> None:
    """Set a cookie with the same settings as the session's."""
    settings = current_app.session_interface
    response.set_cookie(
        name,
        value,
        max_age=max_age,
        path=settings.get_cookie_path(current_app),
        secure=settings.get_cookie_secure(current_app),
        httponly=True,
        samesite=settings.get_cookie_samesite(current_app),
        partitioned=settings.get_cookie_partitioned(current_app),
    )


def _add_headers(response: Response) -> Response:
    response.headers.update(_SECURITY_HEADERS)
    if request.path.lower().split("/")[1] in ("at", "language"):  # its address may hold a code
        response.headers["Referrer-Policy"] = "strict-origin"
    if request.endpoint == "language.choose" and response.location:
        # The bare origin would pass for a set-up form that came back without its cookie.
        response.headers["Referrer-Policy"] = "no-referrer"
    if request.endpoint == "static" and response.status_code < 400:
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    else:
        response.headers["Cache-Control"] = "no-store"
    return response
