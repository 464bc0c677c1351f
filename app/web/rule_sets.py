"""All that the routes and exports do differently for each rule set.

What the pages do differently is in the template folder of the same name.
"""

from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import Any, NamedTuple, NoReturn

from werkzeug.datastructures import MultiDict

from ..engine import (
    CasinoRules,
    CasinoTable,
    ClassicRules,
    ClassicTable,
    IllegalMoveError,
    new_key,
)
from ..engine.errors import Refusal
from ..store.sitting import AnyTable
from . import bet_forms

FormAction = Callable[[Any, MultiDict[str, str]], AnyTable]


class RuleSet(NamedTuple):
    rules: type[Any]
    table: type[AnyTable]
    deal: FormAction
    rebuy: FormAction
    amounts: Mapping[str, Callable[[Any], int]]
    """The chip columns of an export, and how to read each from a player's hand."""


def _not_in_these_rules(table: AnyTable, typed: MultiDict[str, str]) -> NoReturn:
    raise IllegalMoveError(Refusal.NOT_IN_THESE_RULES)


DEFAULT_RULE_SET = ClassicRules.name
RULE_SETS = {
    ClassicRules.name: RuleSet(
        ClassicRules,
        ClassicTable,
        deal=lambda table, typed: table.deal(new_key()),
        rebuy=_not_in_these_rules,
        amounts={},
    ),
    CasinoRules.name: RuleSet(
        CasinoRules,
        CasinoTable,
        deal=bet_forms.deal_with_bets,
        rebuy=bet_forms.rebuy,
        amounts={
            "bet": attrgetter("bet"),
            "insurance": lambda hand: hand.insurance or 0,
            "net": attrgetter("net"),
        },
    ),
}


def rule_set_of(table: AnyTable) -> RuleSet:
    return RULE_SETS[table.rules.name]
