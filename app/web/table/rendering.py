"""Chooses the model and the template for a table's rule set."""

from typing import Any

from flask import render_template
from wtforms.form import BaseForm

from ...engine import CasinoRules, ClassicRules
from ...game.game import Game
from ..notices import current_notice
from .casino import CasinoPage
from .classic import ClassicPage
from .page import TablePage

_PAGES: dict[str, type[TablePage[Any]]] = {
    ClassicRules.name: ClassicPage,
    CasinoRules.name: CasinoPage,
}


def render_table(game: Game, refused: BaseForm | None = None) -> str:
    """`refused` is a form that is given back with its errors."""
    rule_set = game.table.rules.name
    # Such a page tells the last step again, but its cards have been seen to move.
    is_repeat = game.news_was_shown or refused is not None or current_notice() is not None
    page = _PAGES[rule_set](game, refused, animated=not is_repeat)
    return render_template(f"table/{rule_set}.html", page=page)
