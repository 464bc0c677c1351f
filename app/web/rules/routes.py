from flask import Blueprint, abort

from ...engine import ClassicRules
from ...game.game import TABLE_TYPES
from .. import current
from .rendering import render_rules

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
    if own and own.name == name:
        return render_rules(own, "table")
    return render_rules(TABLE_TYPES[name].rules_type(), "standard")
