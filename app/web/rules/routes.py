from flask import Blueprint, render_template

from ...engine import ClassicRules
from ...engine.casino.chips import BETS
from .. import current

blueprint = Blueprint("rules", __name__)


@blueprint.get("/rules")
def show() -> str:
    game = current.game()
    rules = game.table.rules if game else ClassicRules()
    return render_template(
        f"rules/{rules.name}.html", rules=rules, is_own_table=game is not None, bets=BETS
    )
