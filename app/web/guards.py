"""Checks on every request, and the headers on every response."""

from flask import Flask, Response, abort, request

from .assets import static_version

MAX_BODY_BYTES = 16 * 1024

_HEADERS = (
    (
        "Content-Security-Policy",
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'",
    ),
    ("X-Content-Type-Options", "nosniff"),
    # With no-referrer, browsers would send "Origin: null" from our own forms.
    ("Referrer-Policy", "same-origin"),
)


def install(app: Flask) -> None:
    # Werkzeug cuts a chunked body at the limit without a word; one byte more shows that it did.
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES + 1
    app.before_request(_check_post)
    app.after_request(_add_headers)


def _check_post() -> None:
    if request.method != "POST":
        return
    if _comes_from_another_origin():
        abort(403)
    if len(request.get_data()) > MAX_BODY_BYTES:
        abort(413)


def _comes_from_another_origin() -> bool:
    environ = request.environ
    if site := environ.get("HTTP_SEC_FETCH_SITE"):
        return site not in ("same-origin", "none")
    # Browsers send only Origin to a plain-HTTP address that is not localhost.
    origin: str | None = environ.get("HTTP_ORIGIN")
    return origin is not None and origin.partition("://")[2].lower() != request.host.lower()


def _add_headers(response: Response) -> Response:
    for name, value in _HEADERS:
        response.headers.add(name, value)
    if request.endpoint != "static" or response.status_code >= 400:
        response.headers.add("Cache-Control", "no-store")
    elif request.args.get("v") == static_version():
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response
