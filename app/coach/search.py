"""Best play for one hand, over every set of cards that it can draw.

The player knows that the hole card does not make 21. So every ending is weighted by the chance
of that, and the result is divided by the same chance at the start.
"""

from typing import NamedTuple

import numpy as np

from ..engine.hands import TWENTY_ONE
from . import dealer
from .draws import Floats, player_draws

NOW = 0
"""The row of the hand as it stands."""


class Position(NamedTuple):
    hard_total: int
    has_ace: bool
    up_card: int
    unseen: tuple[int, ...]
    hits_soft_17: bool
    one_card_only: bool = False


class MoveValues(NamedTuple):
    """What each move is worth after each set of draws, given no dealer's blackjack."""

    stay: Floats
    hit: Floats
    hit_once: Floats
    """One card, then stay."""


class HandSearch:
    def __init__(self, position: Position, rough: bool = False) -> None:
        self.draws = player_draws(position.hard_total, position.has_ace, position.one_card_only)
        # A set that the shoe cannot supply has chance 0; its row only has to stay finite.
        shoes = np.maximum(np.array(position.unseen) - self.draws.sets, 0)
        self._dealer = dealer.final_totals(shoes, position.up_card, position.hits_soft_17, rough)
        self._weight = dealer.no_blackjack(shoes, position.up_card)
        self._card = shoes / np.maximum(shoes.sum(axis=1, keepdims=True), 1)
        self._weighted_card = self._card * dealer.no_blackjack_after_a_card(shoes, position.up_card)
        self._bust = (self._weighted_card * (self.draws.after == len(shoes))).sum(axis=1)

    @property
    def dealer_odds(self) -> Floats:
        """The chances of 17, 18, 19, 20, 21 and bust if the hand stays now."""
        odds: Floats = np.maximum(self._dealer[NOW], 0) / self._weight[NOW]
        return odds

    @property
    def next_card_odds(self) -> Floats:
        odds: Floats = self._weighted_card[NOW] / self._weight[NOW]
        return odds

    @property
    def bust_chance(self) -> float:
        return float(self._bust[NOW] / self._weight[NOW])

    def values(self, payoffs: Floats, bust_payoff: float) -> MoveValues:
        """`payoffs[total]` is what staying on that total brings against each dealer's ending."""
        draws = self.draws
        stay = np.vecdot(self._dealer, payoffs[draws.totals])
        busting = self._bust * bust_payoff
        # A hand on 21 takes no more cards.
        hit = np.where(draws.totals == TWENTY_ONE, -np.inf, busting)

        best = np.append(stay, 0.0)  # the extra row is the bust, which `busting` pays for
        hit_once = hit + np.vecdot(self._card, best[draws.after])
        # A card always raises the hard total, so the rows that a level leads to are done before it.
        for level in reversed(draws.levels):
            hit[level] += np.vecdot(self._card[level], best[draws.after[level]])
            best[level] = np.maximum(stay[level], hit[level])

        weight = np.where(self._weight > 0, self._weight, 1)
        return MoveValues(stay / weight, hit / weight, hit_once / weight)
