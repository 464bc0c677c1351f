"""Best play for one hand, over every set of cards that it can draw.

The player knows that the hole card does not make 21. So every ending is weighted by the chance
of that, and the result is divided by the same chance at the start. With no hole card, the rest of
the time the hand loses its bet. Where a two-card 21 is just 21, nothing is known and every weight
is 1.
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
    has_peeked: bool = True
    known_hole: int = 0
    """The hole card's points, if it is the last unseen card. It is then not in `unseen`."""
    has_blackjacks: bool = True
    """False where the dealer's two-card 21 is like any other, so that no peek rules it out."""

    @property
    def threat(self) -> int:
        """Return the up-card, or 0 if the second card cannot make it a blackjack."""
        return self.up_card if self.has_blackjacks and not self.known_hole else 0


class MoveValues(NamedTuple):
    """What each move is worth after each set of draws, per unit staked."""

    stay: Floats
    hit: Floats
    hit_once: Floats
    """One card, then stay."""


class HandSearch:
    def __init__(self, position: Position, rough: bool = False) -> None:
        self.draws = player_draws(position.hard_total, position.has_ace, position.one_card_only)
        # A set that the shoe cannot supply has chance 0; its row only has to stay finite.
        shoes = np.maximum(np.array(position.unseen) - self.draws.sets, 0)
        up_card, known, threat = position.up_card, position.known_hole, position.threat
        self._position = position
        self._dealer = dealer.final_totals(shoes, up_card, position.hits_soft_17, rough, known)
        if not position.has_blackjacks and not known:
            self._dealer[:, dealer.ENDS_ON_21] += 1 - dealer.no_blackjack(shoes, up_card)
        self._weight = dealer.no_blackjack(shoes, threat)
        self._card = shoes / np.maximum(shoes.sum(axis=1, keepdims=True), 1)
        self._weighted_card = self._card * dealer.no_blackjack_after_a_card(shoes, threat)
        self._bust = (self._weighted_card * (self.draws.after == len(shoes))).sum(axis=1)

    @property
    def dealer_odds(self) -> Floats:
        """Return the chances of 17, 18, 19, 20, 21 and bust if the hand stays now."""
        return dealer.as_seen(self._dealer[NOW], self._weight[NOW], self._position.has_peeked)

    @property
    def next_card_odds(self) -> Floats:
        given_the_peek = self._weighted_card[NOW] / self._weight[NOW]
        odds: Floats = given_the_peek if self._position.has_peeked else self._card[NOW]
        return odds

    @property
    def bust_chance(self) -> float:
        return float(self.next_card_odds[TWENTY_ONE - self._position.hard_total :].sum())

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

        if not self._position.has_peeked:
            return MoveValues(*(value - (1 - self._weight) for value in (stay, hit, hit_once)))
        weight = np.where(self._weight > 0, self._weight, 1)
        return MoveValues(stay / weight, hit / weight, hit_once / weight)
