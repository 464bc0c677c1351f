"""Jinja's set-up, and the one function that renders a page."""

from functools import lru_cache
from typing import Any

from flask import Flask, current_app, request

from .. import narration
from ..coach.advice import CoachMode
from ..engine.cards import DECK
from ..engine.chips import BUY_IN, CHIP, chips_text
from .assets import static_version

_CARDS_KEPT = 2048


def install(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.filters.update(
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
    jinja.globals.update(version=f"?v={static_version()}", buy_in=BUY_IN)

    # Markup that never changes is rendered once, and a card once for each way that it appears.
    cards: Any = jinja.get_template("cards.html").module
    forms: Any = jinja.get_template("forms.html").module
    jinja.filters["card"] = lru_cache(maxsize=_CARDS_KEPT)(cards.card)
    jinja.filters["small_card"] = lru_cache(maxsize=len(DECK))(cards.small_card)
    jinja.globals["card_artwork"] = cards.artwork()
    jinja.globals["coach_choices"] = {mode: forms.coach_choice(mode) for mode in CoachMode}


def render(template: str, **context: Any) -> str:
    """`root` is the path that the app is served under, and starts every link."""
    root = request.script_root
    page = current_app.jinja_env.get_template(template)
    return page.render(context, root=root, static=f"{root}/static")


def _with_sign(text: str, number: float) -> str:
    return f"+{text}" if number > 0 else f"−{text}" if number < 0 else text


def _percent(share: float) -> str:
    """Whole percents that never call the unlikely impossible, or the likely certain."""
    if 1e-9 < share < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= share < 1 - 1e-9 else f"{share:.0%}"
