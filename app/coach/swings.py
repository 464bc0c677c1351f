"""How many rounds may turn out, at one bet or at a counter's bets."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist

from .plays import Step

# A round's standard deviation in first bets, with its doubles and splits. Rules barely change it.
_ROUND_DEVIATION = 1.15
ROUNDS_AN_HOUR = 70


def hour_at(edge: float, bet: int) -> NormalDist:
    """Return the distribution of an hour's net gain, with the same bet in every round."""
    return NormalDist(-edge * ROUNDS_AN_HOUR, _ROUND_DEVIATION * sqrt(ROUNDS_AN_HOUR)) * bet


def outcome_of(steps: Sequence[Step], rounds: int) -> NormalDist:
    """Return the distribution of a counter's net gain in units, taking rounds as independent."""
    mean = sum(step.share * step.bet * step.advantage for step in steps)
    squares = sum(step.share * step.bet**2 for step in steps)
    return NormalDist(rounds * mean, _ROUND_DEVIATION * sqrt(rounds * squares))
