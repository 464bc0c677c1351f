"""An hour's expected loss and swing, against rounds that are really dealt."""

from functools import cache
from math import sqrt

import pytest

from helpers.scale import scaled
from hotseat_blackjack.coach import by_the_chart
from hotseat_blackjack.coach.edge import house_edge
from hotseat_blackjack.coach.swings import ROUNDS_AN_HOUR, hour_at
from hotseat_blackjack.learning.casino_tables import NamedTable
from hotseat_blackjack.simulation import simulate

BET = 25
ROUNDS = scaled(4_000, 100_000)
TABLES = scaled([NamedTable.SIX_TO_FIVE], list(NamedTable))


@cache
def dealt(table):
    return simulate(by_the_chart, table.rules, ROUNDS, seed=1, bet=lambda view: BET)


def computed(table):
    return hour_at(house_edge(table.rules), BET)


@pytest.mark.parametrize("table", TABLES)
def test_the_swing_is_the_simulated_one(table):
    simulated = dealt(table).standard_error * sqrt(ROUNDS * ROUNDS_AN_HOUR)
    assert computed(table).stdev == pytest.approx(simulated, rel=0.05)


@pytest.mark.parametrize("table", TABLES)
def test_the_loss_is_the_simulated_one(table):
    error = dealt(table).standard_error * ROUNDS_AN_HOUR
    assert computed(table).mean == pytest.approx(dealt(table).mean * ROUNDS_AN_HOUR, abs=3 * error)


def test_six_to_five_costs_what_it_does_with_the_same_cards():
    """Luck hides a wrong loss in a short run, but cancels out between these two tables."""
    common, worse = NamedTable.COMMON, NamedTable.SIX_TO_FIVE
    simulated = (dealt(common).mean - dealt(worse).mean) * ROUNDS_AN_HOUR
    cost = computed(common).mean - computed(worse).mean
    assert cost == pytest.approx(simulated, rel=scaled(0.2, 0.05))
