"""Jinja's set-up, and the one function that renders a page."""

from collections.abc import MutableMapping
from functools import lru_cache
from typing import Any

from flask import Flask, current_app, request
from flask.templating import Environment

from .. import narration
from ..engine.chips import BUY_IN, CHIP, chips_text
from .assets import static_version

_RESULTS_KEPT_PER_MACRO = 1024


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's ChainMap is slow to copy for every page, and no template has globals of its own.
        return self.globals


def install(app: Flask) -> None:
    app.jinja_environment = _Environment
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "cache_size": -1}
    jinja = app.jinja_env
    jinja.filters.update(
        # For a macro whose markup depends on its arguments alone.
        cached=lambda macro: lru_cache(_RESULTS_KEPT_PER_MACRO)(macro),
        card_name=narration.card_name,
        rank_text=narration.rank_text,
        total_text=narration.total_text,
        counted=narration.counted,
        chips=chips_text,
        signed_chips=lambda amount: _with_sign(chips_text(abs(amount)), amount),
        signed=lambda number, places=0: _with_sign(
            f"{abs(number):.{places}f}", round(number, places)
        ),
        exact_chips=lambda amount: f"{amount / CHIP:.2f}",
        thousands="{:,}".format,
        percent=_percent,
    )
    jinja.tests["red"] = narration.is_red
    jinja.globals.update(version=static_version(), buy_in=BUY_IN)


def render(template: str, **context: Any) -> str:
    """`root` is the path that the app is served under, and starts every link."""
    return current_app.jinja_env.get_template(template).render(context, root=request.script_root)


def _with_sign(text: str, number: float) -> str:
    return f"+{text}" if number > 0 else f"−{text}" if number < 0 else text


def _percent(share: float) -> str:
    """Whole percents that never call the unlikely impossible, or the likely certain."""
    if 1e-9 < share < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= share < 1 - 1e-9 else f"{share:.0%}"
