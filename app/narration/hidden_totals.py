"""The story without its totals, for a player who practises adding up."""

from collections.abc import Sequence
from typing import Any

from ..coach.verdicts import Verdict
from ..engine import Hand, Move
from ..engine import events as on
from ..engine.cards import Card
from ..engine.round import Round
from .cards import card_name, rank_text
from .language import _, left_to_right
from .moves import move_label
from .story import Narrator


def as_a_sum(cards: Sequence[Card]) -> str:
    """Write a hand as "K+6", which fits any sentence that was made for its total."""
    return left_to_right("+".join(map(rank_text, cards)))


def cards_judged(verdict: Verdict, round: Round[Any]) -> Sequence[Card]:
    """Return the cards that the hand had when the move was made."""
    hands = round.seats[verdict.seat][verdict.hand :]
    if verdict.move is Move.SPLIT:
        return [hand.cards[0] for hand in hands[:2]]
    earlier = round.moves_at(verdict.seat, verdict.hand)[: verdict.step]
    cards: Sequence[Card] = hands[0].cards
    return cards[: 2 + earlier.count(Move.HIT)]


class NarratorWithoutTotals(Narrator):
    def _hand_in_words(self, hand: Hand) -> str:
        return as_a_sum(hand.cards)

    def _move(self, event: on.Moved) -> str:
        if event.move not in (Move.STAY, Move.DOUBLE, Move.SURRENDER):
            return super()._move(event)
        name = self._names[event.seat]
        return _("%(name)s chose %(move)s.", name=name, move=move_label(event.move))

    def _draw(self, event: on.Drew) -> str:
        values = {"name": self._hand(event.seat, event.hand), "card": card_name(event.card)}
        if event.bust:
            return _("%(name)s draws the %(card)s and busts.", **values)
        return _("%(name)s draws the %(card)s.", **values)
