"""The value of splitting a pair."""

from math import comb
from typing import NamedTuple

import numpy as np

from .draws import Floats
from .search import NOW, HandSearch, Position


class SplitTerms(NamedTuple):
    most_hands: int
    """How many hands the pair may become, under the table's limit and the player's chips."""
    doubles: tuple[bool, ...]
    """For each second card, whether the hand may then be doubled."""
    spare_bets: int
    """How many more bets the player can pay for after the first split."""

    @property
    def is_exact(self) -> bool:
        # With chips for just one double, each hand's play depends on the other's.
        return self.most_hands == 2 and not (any(self.doubles) and self.spare_bets == 1)


class _SplitHand(NamedTuple):
    """One hand of a split, by its second card."""

    chance: Floats
    value: Floats
    doubling_gain: Floats


def split_value(one_card: Position, terms: SplitTerms, payoffs: Floats) -> float:
    """Return the value of all the hands together. `one_card` holds one of the pair's cards."""
    rank = one_card.hard_total - 1
    # One search for each number of further pair cards that resplits may have taken.
    resplits = range(min(terms.most_hands - 2, one_card.unseen[rank]) + 1)
    searched = [_split_hand(_without(one_card, rank, gone), terms, payoffs) for gone in resplits]

    def value_of(done: int, waiting: int) -> float:
        """`done` hands have a second card that is no pair card; `waiting` ones have none yet."""
        hands = done + waiting
        hand = searched[hands - 2]
        values = hand.value + hand.doubling_gain * _share_of_doubles_paid(hand, hands, terms)
        any_card, pairing = hand.chance @ values, hand.chance[rank]
        other_card = (any_card - pairing * values[rank]) / (1 - pairing) if pairing < 1 else 0.0
        return float(done * other_card + waiting * any_card)

    def always_resplitting(done: int, waiting: int) -> float:
        resplit = done + waiting - 2
        if not waiting or resplit == resplits[-1]:
            return value_of(done, waiting)
        pairing = float(searched[resplit].chance[rank])
        one_more = always_resplitting(done, waiting + 1)
        one_done = always_resplitting(done + 1, waiting - 1)
        return pairing * one_more + (1 - pairing) * one_done

    return max(value_of(0, 2), always_resplitting(0, 2))


def _split_hand(one_card: Position, terms: SplitTerms, payoffs: Floats) -> _SplitHand:
    search = HandSearch(one_card, rough=not terms.is_exact)
    stay, hit, hit_once = (v[search.draws.after[NOW]] for v in search.values(payoffs, -1.0))
    value = stay if one_card.one_card_only else np.maximum(stay, hit)
    gain = np.where(terms.doubles, np.maximum(2 * hit_once - value, 0), 0)
    return _SplitHand(search.next_card_odds, value, gain)


def _share_of_doubles_paid(hand: _SplitHand, hands: int, terms: SplitTerms) -> float:
    """Return the share of the hands' worthwhile doubles that the remaining chips can pay for."""
    wish = float(hand.chance @ (hand.doubling_gain > 0))
    if not wish:
        return 0.0
    affordable = terms.spare_bets - (hands - 2)
    chances = [comb(hands, n) * wish**n * (1 - wish) ** (hands - n) for n in range(hands + 1)]
    made = sum(chance * min(wishes, affordable) for wishes, chance in enumerate(chances))
    return made / (hands * wish)


def _without(position: Position, rank: int, cards: int) -> Position:
    unseen = list(position.unseen)
    unseen[rank] -= cards
    return position._replace(unseen=tuple(unseen))
