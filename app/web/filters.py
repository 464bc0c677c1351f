"""How templates write cards and numbers."""

from flask import Flask

from .. import narration
from ..engine.casino.chips import BUY_IN, CHIP, chips_text


def init_app(app: Flask) -> None:
    app.jinja_env.filters.update(
        card_name=narration.card_name,
        rank_text=narration.rank_text,
        total_text=narration.total_text,
        counted=narration.counted,
        percent=narration.percent,
        signed=narration.signed,
        signed_chips=narration.signed_chips,
        chips=chips_text,
        exact_chips=lambda amount: f"{amount / CHIP:.2f}",
        thousands="{:,}".format,
    )
    app.jinja_env.globals["buy_in"] = BUY_IN
