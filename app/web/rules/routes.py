from flask import Blueprint, abort, render_template

from ...engine import ClassicRules
from ...engine.casino.chips import BETS
from ...game.game import TABLE_TYPES
from .. import current

blueprint = Blueprint("rules", __name__)


@blueprint.get("/rules")
@blueprint.get("/rules/<rule_set>")
def show(rule_set: str | None = None) -> str:
    """The rules of the running table, or the standard ones of the rule set that is named."""
    game = current.game()
    own = game.table.rules if game else None
    name = rule_set or (own or ClassicRules).name
    if name not in TABLE_TYPES:
        abort(404)
    rules = own if own and own.name == name else TABLE_TYPES[name].rules_type()
    others = [other for other in TABLE_TYPES if other != name]
    return render_template(
        f"rules/{name}.html", rules=rules, is_own_table=rules is own, others=others, bets=BETS
    )
