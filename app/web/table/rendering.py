"""Gathers what a table's page shows, and picks the model and the template for its rule set."""

from typing import Any

from flask import render_template
from wtforms.form import BaseForm

from ...engine import CasinoRules, ClassicRules
from ...game.game import Game
from .. import current
from ..games.page import oldest_to_forget
from ..history.chart import standings_chart
from ..notices import current_notice
from ..setup import draft as setup_draft
from . import draft
from .casino import CasinoPage
from .classic import ClassicPage
from .finale import Finale
from .page import Screen, TablePage

_PAGES: dict[str, type[TablePage[Any]]] = {
    ClassicRules.name: ClassicPage,
    CasinoRules.name: CasinoPage,
}


def render_table(
    game: Game, refused: BaseForm | None = None, typed_bets: dict[int, str] | None = None
) -> str:
    """`refused` is a form that is given back with its errors, and the bets that came with it."""
    is_repeat = refused is not None or current_notice() is not None
    screen = Screen(
        last_seen=game.change if is_repeat else game.change - 1,
        refused=refused,
        typed_bets=draft.kept(game) | (typed_bets or {}),
        has_setup_draft=setup_draft.was_just_kept(game.token),
    )
    finale = None
    if game.table.match_won_by:
        snapshot = current.snapshot()
        finale = Finale(game, standings_chart(snapshot.history(game)), oldest_to_forget(snapshot))
    rule_set = game.table.rules.name
    return render_template(f"table/{rule_set}.html", page=_PAGES[rule_set](game, screen, finale))
