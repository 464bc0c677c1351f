"""Checks on every address and every POST."""

from io import BytesIO
from urllib.parse import quote, unquote_to_bytes

from flask import Flask, abort, request
from werkzeug.exceptions import BadRequest
from werkzeug.formparser import FormDataParser

from ..narration.language import _

MAX_ADDRESS_BYTES = 8 * 1024
MAX_BODY_BYTES = 16 * 1024
_FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data")


class UnreadableFormError(BadRequest):
    """Werkzeug would give an empty form, and the defaults would take the place of what was sent."""


def init_app(app: Flask) -> None:
    # Werkzeug cuts a chunked body at the limit without a word; one byte more shows that it did.
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES + 1
    app.before_request(_check_address)
    app.before_request(_check_post)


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
    if len(request.get_data()) > MAX_BODY_BYTES:
        abort(413)
    if body := request.get_data():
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
