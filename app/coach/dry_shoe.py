"""Shoes so short that the round might reach the discards, where exact odds end."""

from collections.abc import Sequence

from ..engine.hands import DEALER_STAYS_ON, TWENTY_ONE
from ..engine.view import ShoeView


def could_run_dry(unseen: Sequence[int], up_card: int, hard_totals: Sequence[int]) -> bool:
    """False only if these hands and the dealer cannot possibly want more cards than are unseen.

    Each takes one last card of any size; before that, the smallest cards that fit go furthest.
    """
    room = DEALER_STAYS_ON - 1 - up_card + sum(TWENTY_ONE - 1 - total for total in hard_totals)
    wanted = len(hard_totals) + 1
    for points, cards in enumerate(unseen, start=1):
        taken = min(cards, room // points)
        wanted += taken
        room -= taken * points
    return wanted > sum(unseen)


def drawable_cards(shoe: ShoeView, up_card: int, hard_totals: Sequence[int]) -> tuple[int, ...]:
    """The unseen cards, with as few discards added as these hands and the dealer might need."""
    cards = list(shoe.unseen)
    added = [0] * len(cards)
    while sum(added) < sum(shoe.discards) and could_run_dry(cards, up_card, hard_totals):
        # Keep the added cards in the proportions of the discards.
        rank = max(range(len(cards)), key=lambda r: shoe.discards[r] / (added[r] + 0.5))
        added[rank] += 1
        cards[rank] += 1
    return tuple(cards)
