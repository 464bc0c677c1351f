"""Checks on every POST."""

from flask import Flask, abort, request

MAX_BODY_BYTES = 16 * 1024


def init_app(app: Flask) -> None:
    # Werkzeug cuts a chunked body at the limit without a word; one byte more shows that it did.
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES + 1
    app.before_request(_check_post)


def _check_post() -> None:
    if request.method != "POST":
        return
    if _comes_from_another_origin():
        abort(403)
    if len(request.get_data()) > MAX_BODY_BYTES:
        abort(413)


def _comes_from_another_origin() -> bool:
    if site := request.headers.get("Sec-Fetch-Site"):
        return site not in ("same-origin", "none")
    # Browsers send only Origin to a plain-HTTP address that is not localhost.
    origin = request.origin
    return origin is not None and origin.partition("://")[2].lower() != request.host.lower()
