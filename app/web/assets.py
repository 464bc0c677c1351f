"""Where the templates and static files are, and the version in the static files' URLs."""

import hashlib
from functools import cache
from pathlib import Path

from flask import Flask, Response, request

_PACKAGE = Path(__file__).parent.parent
# Python asks the system, and Windows can be set up to call a script plain text.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


def init_app(app: Flask) -> None:
    app.after_request(_state_type)


def folder(name: str) -> Path:
    """Inside the package when it is installed, beside it in a checkout."""
    inside = _PACKAGE / name
    return inside if inside.is_dir() else _PACKAGE.parent / name


@cache
def static_url_path() -> str:
    """Return a path that changes with the files, so that a script's imports change with it."""
    files = sorted(path for path in folder("static").rglob("*") if path.is_file())
    version = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
    return f"/static/{version[:8]}"


def _state_type(response: Response) -> Response:
    if request.endpoint == "static" and response.status_code < 400:
        response.mimetype = _TYPES.get(Path(request.path).suffix, "application/octet-stream")
    return response
