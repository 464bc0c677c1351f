"""What the coach takes seconds to work out for new rules: it is counted, and waits its turn."""

from collections.abc import Callable
from typing import TypeVar

from ..coach import chart, plays
from ..engine import CasinoRules
from . import queues, rates

_T = TypeVar("_T")


def chart_for(rules: CasinoRules) -> chart.Chart:
    """The house edge is ready with it."""
    return _in_turn(chart.chart_for, rules, chart.is_ready(rules))


def plays_for(rules: CasinoRules) -> tuple[plays.Play, ...]:
    """All else in `coach.plays` is ready with them, and so is the chart."""
    return _in_turn(plays.plays_for, rules, plays.is_ready(rules))


def _in_turn(work_out: Callable[[CasinoRules], _T], rules: CasinoRules, is_ready: bool) -> _T:
    if is_ready:
        return work_out(rules)
    rates.count_chart()
    with queues.waiting_in(queues.CHARTS):
        return work_out(rules)
