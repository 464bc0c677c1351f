"""The security and caching headers on every response."""

from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from .assets import static_version

_POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
_ALWAYS = [
    ("Content-Security-Policy", _POLICY),
    ("X-Content-Type-Options", "nosniff"),
    # With no-referrer, browsers would send "Origin: null" from our own forms.
    ("Referrer-Policy", "same-origin"),
]
_NEVER_KEEP = ("Cache-Control", "no-store")
_KEEP_FOR_GOOD = ("Cache-Control", "public, max-age=31536000, immutable")


def with_headers(app: WSGIApplication) -> WSGIApplication:
    """Middleware, since adding to a list costs far less than adding to a response."""
    current_version = f"v={static_version()}"

    def respond(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            if not environ.get("PATH_INFO", "").startswith("/static/") or status >= "400":
                headers = [*headers, _NEVER_KEEP]
            elif environ.get("QUERY_STRING") == current_version:
                headers = [*(h for h in headers if h[0] != "Cache-Control"), _KEEP_FOR_GOOD]
            return start_response(status, headers + _ALWAYS, *error)

        return app(environ, start)

    return respond
