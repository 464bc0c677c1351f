"""What the pages for a visit to a casino show: the named tables, and the card to take along."""

from ...coach.edge import house_edge
from ...coach.swings import ROUNDS_AN_HOUR, hour_at
from ...engine import CasinoRules
from ...engine.casino.chips import BETS
from ...learning.casino_tables import table_with
from ...narration.language import N_
from ...narration.odds import edge_in_words, hour_in_words, outlook_in_words, table_name
from ..forms import TypedForm, WholeNumberField
from .forms import query_for_rules


class ShownTable:
    """A table's name and edge. Its chart should have been through `limits.chart_for` first."""

    def __init__(self, rules: CasinoRules) -> None:
        self.rules, self.named = rules, table_with(rules)
        self.name = table_name(self.named)
        self.edge = house_edge(rules)
        self.percent = 100 * self.edge
        self.query = query_for_rules(rules)

    @property
    def edge_in_words(self) -> str:
        return edge_in_words(self.edge)


class HourForm(TypedForm):
    bet = WholeNumberField(N_("The bet"), BETS, units="$€£¥ ", default=10)


class Hour:
    rounds = ROUNDS_AN_HOUR

    def __init__(self, table: ShownTable, bet: int) -> None:
        self.bet = bet
        self.figures = hour_in_words(hour_at(table.edge, bet))
        self.outlook = outlook_in_words(table.edge)
