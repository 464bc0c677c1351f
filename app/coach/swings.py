"""How a counter's rounds may turn out."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist

from .plays import Step

# A round's standard deviation in first bets, with its doubles and splits. Rules barely change it.
_ROUND_DEVIATION = 1.15


def outcome_of(steps: Sequence[Step], rounds: int) -> NormalDist:
    """The net gain with the spread, in smallest bets. The rounds are taken as independent."""
    mean = sum(step.share * step.bet * step.advantage for step in steps)
    squares = sum(step.share * step.bet**2 for step in steps)
    return NormalDist(rounds * mean, _ROUND_DEVIATION * sqrt(rounds * squares))
