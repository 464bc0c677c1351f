"""The dealer's final total, for many shoes at once.

From n cards of a rank, drawing k has n·(n−1)·…·(n−k+1) ways; a set's chance is the product of
those over its ranks, divided by the same for all cards. In logarithms a product is a sum, so one
matrix product gives the chance of every set in every shoe.
"""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from ..engine.cards import ACE, TEN
from .draws import Floats, Ints, dealer_draws

# The server runs a process for each core already; BLAS threads would only compete with them.
threadpool_limits(limits=1, user_api="blas")

# Stands in for log(0): exp() gives exactly 0, and unlike -inf it can be multiplied by 0.
_LOG_OF_NONE = -1000.0
# Enough rows for BLAS to be efficient, few enough for the result to stay in the CPU's cache.
_SHOES_AT_ONCE = 96
_ALL_CARDS = TEN  # the column after the ten ranks
ENDS_ON_21 = -2  # the column before the bust


class _Factors(NamedTuple):
    """Factor f is the count in `column[f]` less `taken[f]`."""

    column: Ints
    taken: Ints
    log_of_none: Floats
    powers: Floats
    """For each factor and set: 1 if it multiplies the chance, −1 if it divides it, else 0."""


def final_totals(
    shoes: Ints, up_card: int, hits_soft_17: bool, rough: bool = False, known: int = 0
) -> Floats:
    """For each shoe (a row of ten counts), return the chances of 17, 18, 19, 20, 21 and bust.

    A two-card 21 is in none of them, so a row adds up to `no_blackjack`. `rough` works in single
    precision, which is about twice as fast and good to about five decimals. `known` is as for
    `dealer_draws`.
    """
    factors = _factors(up_card, hits_soft_17, known)
    orders = dealer_draws(up_card, hits_soft_17, known).orders
    counts = np.column_stack((shoes, shoes.sum(axis=1)))[:, factors.column] - factors.taken
    logs = np.where(counts > 0, np.log(np.maximum(counts, 1)), factors.log_of_none)
    precision: type[np.floating[Any]] = np.float32 if rough else np.float64
    logs, powers, orders = (np.asarray(a, precision) for a in (logs, factors.powers, orders))

    totals = np.empty((len(shoes), orders.shape[1] + 1))
    for first in range(0, len(shoes), _SHOES_AT_ONCE):
        rows = slice(first, first + _SHOES_AT_ONCE)
        log_chances = logs[rows] @ powers
        totals[rows, :-1] = np.exp(log_chances, out=log_chances) @ orders
    totals[:, -1] = (1 if known else no_blackjack(shoes, up_card)) - totals[:, :-1].sum(axis=1)
    return totals


def as_seen(endings: Floats, without_blackjack: float, has_peeked: bool) -> Floats:
    """Turn a row of `final_totals` into chances. A blackjack counts as 21 unless ruled out."""
    odds = np.maximum(endings, 0)
    if has_peeked:
        return odds / without_blackjack
    odds[ENDS_ON_21] += 1 - without_blackjack
    return odds


def no_blackjack(shoes: Ints, up_card: int) -> Floats:
    """For each shoe, return the chance that a hole card taken from it does not make 21."""
    fatal = shoes @ _makes_blackjack(up_card)
    chance: Floats = 1 - fatal / np.maximum(shoes.sum(axis=1), 1)
    return chance


def no_blackjack_after_a_card(shoes: Ints, up_card: int) -> Floats:
    """Return `no_blackjack` for each shoe after each possible card has left it."""
    makes_blackjack = _makes_blackjack(up_card)
    fatal = (shoes @ makes_blackjack)[:, np.newaxis] - makes_blackjack
    chance: Floats = 1 - fatal / np.maximum(shoes.sum(axis=1, keepdims=True) - 1, 1)
    return chance


@lru_cache(maxsize=TEN)
def _makes_blackjack(up_card: int) -> Ints:
    return np.array([{up_card, hole} == {ACE, TEN} for hole in range(ACE, TEN + 1)], dtype=np.intp)


@lru_cache(maxsize=200)
def _factors(up_card: int, hits_soft_17: bool, known: int) -> _Factors:
    sets = dealer_draws(up_card, hits_soft_17, known).sets
    drawn = np.column_stack((sets, sets.sum(axis=1)))
    column, taken = np.array(
        [
            (column, taken)
            for column, most in enumerate(drawn.max(axis=0, initial=1))
            for taken in range(most)
        ]
    ).T
    divides = column == _ALL_CARDS
    used = drawn[:, column] > taken
    return _Factors(
        column=column,
        taken=taken,
        # A divisor of 0 comes only with a multiplier of 0, and must not cancel it.
        log_of_none=np.where(divides, 0.0, _LOG_OF_NONE),
        powers=np.ascontiguousarray((used * np.where(divides, -1.0, 1.0)).T),
    )
