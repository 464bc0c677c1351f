"""Where the templates and static files are, and the version in the static files' URLs."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from flask import Flask

_PACKAGE = Path(__file__).parent.parent


def init_app(app: Flask) -> None:
    app.url_defaults(_add_version)


def folder(name: str) -> Path:
    """Inside the package when it is installed, beside it in a checkout."""
    inside = _PACKAGE / name
    return inside if inside.is_dir() else _PACKAGE.parent / name


@cache
def static_version() -> str:
    files = sorted(path for path in folder("static").iterdir() if path.is_file())
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:10]


def _add_version(endpoint: str, values: dict[str, Any]) -> None:
    if endpoint == "static":
        values["v"] = static_version()
