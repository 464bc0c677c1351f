"""The chart's rows and columns, and the hands that belong at each place on it."""

from itertools import combinations_with_replacement
from random import Random
from typing import NamedTuple

from ..engine import Hand, Move
from ..engine.cards import SUITS, Card
from ..engine.casino import CasinoView

UP_CARDS = "23456789TA"
_HARD = range(7, 19)
_SOFT = range(13, 21)
ROWS = {
    "hard": [f"hard-{total}" for total in _HARD],
    "soft": [f"soft-{total}" for total in _SOFT],
    "pair": [f"pair-{rank}" for rank in UP_CARDS],
}
"""The first and last hard rows also stand for all totals beyond them."""
ALL_ROWS = [row for group in ROWS.values() for row in group]


class Spot(NamedTuple):
    """A place on the chart."""

    row: str
    up_card: str

    def __str__(self) -> str:
        return f"{self.row}/{self.up_card}"

    @classmethod
    def named(cls, name: str) -> "Spot":
        return cls(*name.split("/"))

    @classmethod
    def of(cls, hand: Hand, up_card: Card, can_split: bool) -> "Spot":
        return cls(_row_of(hand, can_split), _rank_of(up_card))


SPOTS = [Spot(row, up_card) for row in ALL_ROWS for up_card in UP_CARDS]


def spot_of(view: CasinoView) -> Spot | None:
    """Return the active hand's spot, or None for insurance, which is not on the chart."""
    hand = view.round.active_hand
    if hand is None or view.asks_insurance:
        return None
    return Spot.of(hand, view.round.dealer.cards[0], Move.SPLIT in view.moves)


def hands_in(row: str) -> list[tuple[str, str]]:
    """Return the ranks of the row's two-card hands."""
    pairs = combinations_with_replacement(UP_CARDS, 2)
    hands = {(a, b): Hand((f"{a}S", f"{b}S")) for a, b in pairs}
    return [(a, b) for (a, b), h in hands.items() if not h.is_21 and _row_of(h, a == b) == row]


def cards_for(spot: Spot, chance: Random) -> list[Card]:
    """Return one of the spot's two-card hands, then its up-card."""
    ranks = (*chance.sample(chance.choice(hands_in(spot.row)), 2), spot.up_card)
    return [
        (chance.choice("TJQK") if rank == "T" else rank) + suit
        for rank, suit in zip(ranks, chance.sample(SUITS, 3), strict=True)
    ]


def _row_of(hand: Hand, can_split: bool) -> str:
    if can_split:
        return f"pair-{_rank_of(hand.cards[0])}"
    kind, totals = ("soft", _SOFT) if hand.is_soft else ("hard", _HARD)
    return f"{kind}-{min(max(hand.total, totals[0]), totals[-1])}"


def _rank_of(card: Card) -> str:
    return "T" if card[0] in "JQK" else card[0]
