"""The page of rules, for a table, for the set-up form or as they are by default."""

from typing import Literal

from flask import render_template

from ...engine import CasinoRules, ClassicRules
from ...engine.casino.chips import BETS
from ...game.game import TABLE_TYPES


def render_rules(
    rules: ClassicRules | CasinoRules, source: Literal["table", "form", "standard"]
) -> str:
    others = [other for other in TABLE_TYPES if other != rules.name]
    return render_template(
        f"rules/{rules.name}.html", rules=rules, source=source, others=others, bets=BETS
    )
