"""How templates write cards, language, numbers and the engine's objections."""

from flask import Flask

from ..engine.casino.chips import BUY_IN, CHIP
from ..narration import cards, language, numbers
from ..narration.errors import explain
from ..narration.reasons import reason_in_words


def init_app(app: Flask) -> None:
    app.jinja_env.filters.update(
        card_name=cards.card_name,
        rank_text=cards.rank_text,
        total_text=cards.total_text,
        counted=numbers.counted,
        percent=numbers.percent,
        signed=numbers.signed,
        signed_chips=numbers.signed_chips,
        chips=numbers.chips_text,
        exact_chips=lambda amount: f"{amount / CHIP:.2f}",
        thousands=language.number,
        explained=explain,
        reason_in_words=reason_in_words,
    )
    app.jinja_env.globals["buy_in"] = BUY_IN
