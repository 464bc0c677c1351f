"""How templates write cards, names, numbers and the engine's objections."""

from collections.abc import Callable
from typing import Any

from flask import Flask
from jinja2 import pass_context

from ..engine.casino.chips import BUY_IN, CHIP
from ..narration import cards, language, numbers
from ..narration.errors import explain
from ..narration.moves import move_label
from ..narration.names import name_in_words
from ..narration.reasons import reason_in_words
from .names import shown_name


def init_app(app: Flask) -> None:
    filters: dict[str, Callable[..., Any]] = {
        "name": shown_name,
        "plain_name": name_in_words,
        "with_commas": lambda parts: language.with_commas(list(parts)),
        "listed": lambda names: language.listed(list(names)),
        "card_name": cards.card_name,
        "sentence_case": lambda text: text[:1].upper() + text[1:],
        "rank_text": cards.rank_text,
        "total_text": cards.total_text,
        "decimal": language.decimal,
        "percent": numbers.percent,
        "signed": numbers.signed,
        "signed_chips": numbers.signed_chips,
        "chips": numbers.chips_text,
        "chips_in_words": lambda amount: language.ngettext(
            "%(num)s chip", "%(num)s chips", amount / CHIP
        ),
        "thousands": language.number,
        "explained": explain,
        "move_label": move_label,
        "reason_in_words": reason_in_words,
    }
    app.jinja_env.filters.update({name: _at_each_request(each) for name, each in filters.items()})
    app.jinja_env.globals["buy_in"] = BUY_IN


def _at_each_request(write: Callable[..., Any]) -> Callable[..., Any]:
    """Jinja would filter a constant just once, in the language of the template's first reader."""
    return pass_context(lambda context, *args, **kwargs: write(*args, **kwargs))
