"""Checks the size and origin of every request, adds the headers, and serves static files."""

import hashlib
from datetime import timedelta
from functools import cache
from io import BytesIO
from pathlib import Path
from urllib.parse import quote, unquote_to_bytes

import werkzeug
from flask import Flask, Response, abort, current_app, request
from flask_compress import Compress
from werkzeug.exceptions import BadRequest
from werkzeug.formparser import FormDataParser

from ..narration.language import _

MAX_ADDRESS_BYTES = 8 * 1024
MAX_BODY_BYTES = 16 * 1024
_FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data")


class UnreadableFormError(BadRequest):
    """The body is not a readable form. Werkzeug would silently treat it as an empty one."""


def compress_answers(app: Flask) -> None:
    # Exports are streamed. Left as they are, one that breaks off is seen to be broken.
    app.config["COMPRESS_STREAMS"] = False
    Compress(app)


def init_app(app: Flask) -> None:
    # Werkzeug cuts a chunked body at the limit without a word; one byte more shows that it did.
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES + 1
    app.before_request(_check_address)
    app.before_request(_check_post)
    app.after_request(_add_headers)
    app.after_request(_prepare_static_file)
    app.add_template_global(static)


def address_is_too_long() -> bool:
    query = len(request.query_string)
    path = quote((request.root_path + request.path)[: MAX_ADDRESS_BYTES + 1])
    return len(path) + (query and len("?") + query) > MAX_ADDRESS_BYTES


def _check_address() -> None:
    if address_is_too_long():
        abort(414)


def _check_post() -> None:
    if request.method != "POST":
        return
    if _comes_from_another_origin():
        abort(403)
    body = request.get_data()
    if len(body) > MAX_BODY_BYTES:
        abort(413)
    if body:
        _check_form(body)


def _check_form(body: bytes) -> None:
    if request.mimetype not in _FORM_TYPES:
        raise UnreadableFormError(
            _(
                "A POST's Content-Type must be %(one)s or %(other)s. "
                "JSON and other bodies are not read, so nothing was changed.",
                one=_FORM_TYPES[0],
                other=_FORM_TYPES[1],
            )
        )
    try:
        body.decode()
        if request.mimetype == "multipart/form-data":
            options = request.mimetype_params
            FormDataParser(silent=False).parse(BytesIO(body), request.mimetype, len(body), options)
        else:
            unquote_to_bytes(body).decode()
    except ValueError:
        raise UnreadableFormError(
            _("A form must be whole and in UTF-8. This one is not, so nothing was changed.")
        ) from None


def _comes_from_another_origin() -> bool:
    if site := request.headers.get("Sec-Fetch-Site"):
        return site not in ("same-origin", "none")
    # Browsers send only Origin to a plain-HTTP address that is not localhost.
    if request.origin is None:
        return False
    # Not request.host, which is empty for a name with an underscore.
    host = request.headers.get("Host", "").lower()
    scheme, _separator, origin = request.origin.lower().partition("://")
    return host not in (origin, f"{origin}:{443 if scheme == 'https' else 80}")


_SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    # With no-referrer, browsers would send "Origin: null" from our own forms.
    "Referrer-Policy": "same-origin",
}


def set_cookie(
    response: werkzeug.Response, name: str, value: str, max_age: timedelta | None = None
) -> None:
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
    if request.endpoint == "pages.choose_language" and response.location:
        # The bare origin would pass for a set-up form that came back without its cookie.
        response.headers["Referrer-Policy"] = "no-referrer"
    if request.endpoint == "static" and response.status_code < 400:
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    else:
        response.headers["Cache-Control"] = "no-store"
    return response


_PACKAGE = Path(__file__).parent.parent
# Python asks the system, and Windows can be set up to call a script plain text.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


def folder(name: str) -> Path:
    """Find a folder: inside the package when that is installed, beside it in a checkout."""
    inside = _PACKAGE / name
    return inside if inside.is_dir() else _PACKAGE.parent / name


@cache
def static_url_path() -> str:
    """Return a path that changes with the files, so that a script's imports change with it."""
    files = sorted(path for path in folder("static").rglob("*") if path.is_file())
    version = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
    return f"/static/{version[:8]}"


def static(filename: str) -> str:
    """Return a static file's address. A page has dozens, and url_for is several times slower."""
    return f"{quote(request.root_path)}{static_url_path()}/{filename}"


def _prepare_static_file(response: Response) -> Response:
    if request.endpoint == "static" and response.status_code < 400:
        response.mimetype = _TYPES.get(Path(request.path).suffix, "application/octet-stream")
        # Read it whole, since a stream would not be compressed.
        response.make_sequence()
        response.direct_passthrough = False
    return response
