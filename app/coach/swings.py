"""How a counter's rounds may turn out."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist

from .plays import Step

# A round's standard deviation in first bets, with its doubles and splits. Rules barely change it.
_ROUND_DEVIATION = 1.15


def outcome_of(steps: Sequence[Step], rounds: int) -> NormalDist:
    """Return the distribution of a counter's net gain in units, taking rounds as independent."""
    mean = sum(step.share * step.bet * step.advantage for step in steps)
    squares = sum(step.share * step.bet**2 for step in steps)
    return NormalDist(rounds * mean, _ROUND_DEVIATION * sqrt(rounds * squares))
