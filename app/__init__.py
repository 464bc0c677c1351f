"""Hotseat Blackjack: blackjack in the browser, with friends or against computer players."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from flask import Flask

__all__ = ["create_app"]


def create_app(config: Mapping[str, Any] | None = None) -> "Flask":
    """Build the web app. `config` wins over `BLACKJACK_*` environment variables."""
    # Imported here so that using the engine alone does not load Flask.
    from .web.factory import build_app

    return build_app(config or {})
