"""Checks on every POST."""

from flask import Flask, abort, request
from werkzeug.exceptions import BadRequest

MAX_BODY_BYTES = 16 * 1024
_FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data")


class NotAFormError(BadRequest):
    description: str = (
        f"A POST's Content-Type must be {' or '.join(_FORM_TYPES)}. "
        "JSON and other bodies are not read, so nothing was changed."
    )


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
    if request.get_data() and request.mimetype not in _FORM_TYPES:
        raise NotAFormError


def _comes_from_another_origin() -> bool:
    if site := request.headers.get("Sec-Fetch-Site"):
        return site not in ("same-origin", "none")
    # Browsers send only Origin to a plain-HTTP address that is not localhost.
    if request.origin is None:
        return False
    # Not request.host, which is empty for a name with an underscore.
    host = request.headers.get("Host", "").lower()
    scheme, _, origin = request.origin.lower().partition("://")
    return host not in (origin, f"{origin}:{443 if scheme == 'https' else 80}")
