"""The security and caching headers on every response."""

from flask import Flask, Response, request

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
