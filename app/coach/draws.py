"""Every set of cards that a player or the dealer can draw. None of this depends on the shoe.

A set is ten counts: of aces, twos, ... tens. The order of a draw does not change its chance,
which is what keeps these lists short.
"""

from collections import Counter
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine.cards import ACE, TEN
from ..engine.hands import DEALER_STAYS_ON, TWENTY_ONE, best_total, dealer_must_draw

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
CardSet = tuple[int, ...]

CARD_POINTS = range(ACE, TEN + 1)
DEALER_TOTALS = range(DEALER_STAYS_ON, TWENTY_ONE + 1)
_NO_CARDS: CardSet = (0,) * TEN


class DealerDraws(NamedTuple):
    sets: Ints
    """A row for each set, hole card included, that ends on 17 to 21 and is no two-card 21."""
    orders: Floats
    """For each set, in the column of its total: how many orders the dealer can draw it in."""


class PlayerDraws(NamedTuple):
    sets: Ints
    """A row for each set that does not bust the hand, by rising hard total. Row 0 is no card."""
    totals: Ints
    after: Ints
    """For each set and next card, the row it leads to; one past the last row for a bust."""
    levels: tuple[slice, ...]
    """The rows of each hard total."""


@lru_cache(maxsize=200)
def dealer_draws(up_card: int, hits_soft_17: bool, known: int = 0) -> DealerDraws:
    """List the dealer's possible draws. `known` is the points held besides the up-card."""
    start, has_ace = up_card + known, ACE in (up_card, known)
    finished: Counter[tuple[CardSet, int]] = Counter()
    drawing = Counter({_NO_CARDS: 1})
    if not dealer_must_draw(total := best_total(start, has_ace), total != start, hits_soft_17):
        finished[_NO_CARDS, total], drawing = 1, Counter()
    while drawing:
        still_drawing: Counter[CardSet] = Counter()
        for before, orders in drawing.items():
            for points in CARD_POINTS:
                cards = _with_card(before, points)
                hard, total = _totals(start, has_ace, cards)
                if dealer_must_draw(total, total != hard, hits_soft_17):
                    still_drawing[cards] += orders
                elif total < TWENTY_ONE or (total == TWENTY_ONE and (known or before != _NO_CARDS)):
                    finished[cards, total] += orders
        drawing = still_drawing
    return DealerDraws(
        sets=np.array([cards for cards, _ in finished]),
        orders=np.array(
            [
                [orders * (total == column) for column in DEALER_TOTALS]
                for (_, total), orders in finished.items()
            ],
            dtype=float,
        ),
    )


@lru_cache(maxsize=32)
def player_draws(hard_total: int, has_ace: bool, one_card_only: bool) -> PlayerDraws:
    totals = {_NO_CARDS: _totals(hard_total, has_ace, _NO_CARDS)}
    to_extend = [_NO_CARDS]
    while to_extend:
        before = to_extend.pop()
        hard, total = totals[before]
        for points in CARD_POINTS:
            cards = _with_card(before, points)
            if total < TWENTY_ONE and hard + points <= TWENTY_ONE and cards not in totals:
                totals[cards] = _totals(hard_total, has_ace, cards)
                if not one_card_only:
                    to_extend.append(cards)

    sets = sorted(totals, key=totals.__getitem__)
    row_of = {cards: row for row, cards in enumerate(sets)}
    levels = [list(level) for _, level in groupby(sets, key=lambda cards: totals[cards][0])]
    return PlayerDraws(
        sets=np.array(sets),
        totals=np.array([totals[cards][1] for cards in sets]),
        after=np.array(
            [[row_of.get(_with_card(cards, p), len(sets)) for p in CARD_POINTS] for cards in sets]
        ),
        levels=tuple(slice(row_of[level[0]], row_of[level[-1]] + 1) for level in levels),
    )


def _with_card(cards: CardSet, points: int) -> CardSet:
    return (*cards[: points - 1], cards[points - 1] + 1, *cards[points:])


def _totals(hard_total: int, has_ace: bool, drawn: CardSet) -> tuple[int, int]:
    """Return the hard and the best total of a hand after it draws a set."""
    hard = hard_total + sum(points * n for points, n in zip(CARD_POINTS, drawn, strict=True))
    return hard, best_total(hard, has_ace or drawn[0] > 0)
