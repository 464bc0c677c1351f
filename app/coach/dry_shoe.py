"""Shoes so short that the round might reach the discards."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from ..engine.cards import ACE, TEN
from ..engine.hands import DEALER_STAYS_ON, TWENTY_ONE, best_total, dealer_must_draw
from ..engine.view import ShoeView
from . import dealer
from .draws import CARD_POINTS, DEALER_TOTALS, CardSet, Floats
from .search import NOW, HandSearch, MoveValues, Position

_ENDINGS = np.identity(len(DEALER_TOTALS) + 1)


def could_run_dry(unseen: Sequence[int], up_card: int, hard_totals: Sequence[int]) -> bool:
    """Return False only if these hands and the dealer cannot use up the unseen cards.

    Each takes one last card of any size; before that, the smallest cards that fit go furthest.
    """
    room = DEALER_STAYS_ON - 1 - up_card + sum(TWENTY_ONE - 1 - total for total in hard_totals)
    wanted = len(hard_totals) + 1
    for points, cards in enumerate(unseen, start=1):
        taken = min(cards, room // points)
        wanted += taken
        room -= taken * points
    return wanted > sum(unseen)


def pooled(shoe: ShoeView) -> CardSet:
    """Return the unseen cards and the discards as one shoe, for use in estimates."""
    return tuple(unseen + back for unseen, back in zip(shoe.unseen, shoe.discards, strict=True))


def search_for(position: Position, shoe: ShoeView) -> "HandSearch | DrySearch":
    if could_run_dry(position.unseen, position.up_card, [position.hard_total]):
        return DrySearch(position, shoe.discards)
    return HandSearch(position)


class DrySearch:
    """A HandSearch for when the last unseen cards are dealt, and then the discards.

    Few cards are left, so every set of them is tried. As in HandSearch, each ending is weighted by
    the chance that the dealer has no two-card 21.
    """

    def __init__(self, position: Position, discards: CardSet) -> None:
        self._position = position
        self._discards = discards
        self._dealer = cache(self._dealer_endings)

    @property
    def dealer_odds(self) -> Floats:
        position = self._position
        endings = self._endings(position.unseen)
        return dealer.as_seen(endings, float(endings.sum()), position.has_peeked)

    @property
    def next_card_odds(self) -> Floats:
        unseen = self._position.unseen
        if self._has_run_dry(unseen):
            return np.array([count / sum(self._discards) for count in self._discards])
        odds = np.zeros(TEN)
        for points, chance, left in _draws(unseen):
            odds[points - 1] = chance * (self._weight(left) if self._position.has_peeked else 1)
        shares: Floats = odds / odds.sum()
        return shares

    @property
    def bust_chance(self) -> float:
        return float(self.next_card_odds[TWENTY_ONE - self._position.hard_total :].sum())

    def values(self, payoffs: Floats, bust_payoff: float) -> MoveValues:
        """Return the moves' values, for the current hand only."""
        position = self._position

        @cache
        def search(hard: int, has_ace: bool, left: CardSet) -> Floats:
            """Return the values of staying, hitting, and hitting once."""
            total, weight = best_total(hard, has_ace), self._weight(left)
            if total > TWENTY_ONE:
                stay = bust_payoff * weight
            else:
                stay = float(self._endings(left) @ payoffs[total])
            if not position.has_peeked:
                stay -= 1 - weight  # here, since a draw can change which pile the dealer's is from
            if total >= TWENTY_ONE or (position.has_peeked and not weight):
                return np.full(3, stay)
            if self._has_run_dry(left):
                later = self._search_of_discards(hard, has_ace, left).values(payoffs, bust_payoff)
                return np.array([stay, later.hit[NOW], later.hit_once[NOW]])
            hit = once = 0.0
            for points, chance, rest in _draws(left):
                after = search(hard + points, has_ace or points == ACE, rest)
                hit, once = hit + chance * after[:2].max(), once + chance * after[0]
            return np.array([stay, hit, once])

        values = search(position.hard_total, position.has_ace, position.unseen)
        if position.has_peeked:
            values = values / self._weight(position.unseen)
        return MoveValues(*values[:, np.newaxis])

    def _has_run_dry(self, left: CardSet) -> bool:
        """Say whether no card is left to draw. A hole card is unseen, but cannot be drawn."""
        return sum(left) == self._position.has_peeked

    def _search_of_discards(self, hard: int, has_ace: bool, left: CardSet) -> HandSearch:
        hole = left.index(1) + 1 if any(left) else 0
        now = self._position._replace(hard_total=hard, has_ace=has_ace, unseen=self._discards)
        return HandSearch(now._replace(known_hole=hole))

    def _weight(self, left: CardSet) -> float:
        source = np.array([left if any(left) else self._discards])
        return float(dealer.no_blackjack(source, self._position.threat)[0])

    def _endings(self, left: CardSet) -> Floats:
        up_card = self._position.up_card
        return self._dealer(up_card, up_card == ACE, True, left)

    def _dealer_endings(self, hard: int, has_ace: bool, is_up_card: bool, left: CardSet) -> Floats:
        total = best_total(hard, has_ace)
        if not dealer_must_draw(total, total != hard, self._position.hits_soft_17):
            ending: Floats = _ENDINGS[min(total, TWENTY_ONE + 1) - DEALER_STAYS_ON]
            return ending
        if not any(left):
            return self._from_discards(hard, has_ace, is_up_card)
        endings = np.zeros(len(_ENDINGS))
        for points, chance, rest in _draws(left):
            if not (is_up_card and {self._position.threat, points} == {ACE, TEN}):
                endings += chance * self._dealer(
                    hard + points, has_ace or points == ACE, False, rest
                )
        return endings

    def _from_discards(self, hard: int, has_ace: bool, is_up_card: bool) -> Floats:
        # Any two cards with the same total play alike.
        first = hard if is_up_card else ACE if has_ace else 2
        shoes, hits_soft_17 = np.array([self._discards]), self._position.hits_soft_17
        endings: Floats = dealer.final_totals(shoes, first, hits_soft_17, known=hard - first)[0]
        return endings


def _draws(cards: CardSet) -> Iterator[tuple[int, float, CardSet]]:
    """Return each next card's points and chance, and the cards that it leaves."""
    for points, count in zip(CARD_POINTS, cards, strict=True):
        if count:
            yield points, count / sum(cards), (*cards[: points - 1], count - 1, *cards[points:])
