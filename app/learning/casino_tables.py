"""The kinds of table that a learner is likely to meet in a casino."""

from enum import StrEnum

from msgspec.structs import replace

from ..engine import CasinoRules


class NamedTable(StrEnum):
    GOOD = "good"
    COMMON = "common"
    SIX_TO_FIVE = "six-to-five"
    EUROPEAN = "european"

    @property
    def rules(self) -> CasinoRules:
        return _RULES[self]


_COMMON = CasinoRules(hits_soft_17=True, surrender=False)
_RULES = {
    NamedTable.GOOD: CasinoRules(),
    NamedTable.COMMON: _COMMON,
    NamedTable.SIX_TO_FIVE: replace(_COMMON, payout="6:5"),
    NamedTable.EUROPEAN: CasinoRules(hole_card=False, double="9-11", surrender=False),
}


def table_with(rules: CasinoRules) -> NamedTable | None:
    """Return the table that has these rules. Penetration is on no sign, so it may differ."""
    signed = replace(rules, penetration=CasinoRules().penetration)
    return next((table for table in NamedTable if table.rules == signed), None)
