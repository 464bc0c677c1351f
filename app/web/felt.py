"""The hands of a round, laid out for the table's template."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from ..engine import Hand, Outcome
from ..engine.events import DEALER
from ..engine.view import View
from ..narration import total_text
from .timeline import Timeline

HIDDEN = "hidden"
_TOTAL_FOLLOWS_CARD = 2


class ShownCard(NamedTuple):
    """The moments are those of the Timeline; None where the card lies still."""

    face: str
    arrives: int | None
    turns: int | None = None


class ShownHand(Struct):
    hand: Hand
    cards: list[ShownCard]
    total: int
    total_text: str
    bust: bool
    outcome: Outcome | None
    lands: int | None
    """When the total may be shown, if it has changed."""
    active: bool


class ShownSeat(Struct):
    number: int
    name: str
    hands: list[ShownHand]
    active: bool = False


def dealer_hand(view: View[Any, Any], timeline: Timeline) -> ShownHand | None:
    hand = view.round.dealer
    if not hand.cards:
        return None
    arrivals = timeline.arrivals.get((DEALER, 0), [])
    cards = _timed(hand.cards if view.round.over else (*hand.cards, HIDDEN), arrivals)
    if timeline.hole_card_turns is not None:
        cards[1] = cards[1]._replace(turns=timeline.hole_card_turns)
    changed = arrivals or timeline.hole_card_turns is not None
    return _shown(hand, cards, timeline.end if changed else None, active=False)


def player_seats(view: View[Any, Any], timeline: Timeline) -> list[ShownSeat]:
    seats = [ShownSeat(number, name, []) for number, name in enumerate(view.names, start=1)]
    for place, hand in view.round.hands():
        arrivals = timeline.arrivals.get((place.seat, place.hand), [])
        lands = arrivals[-1] + _TOTAL_FOLLOWS_CARD if arrivals else None
        seat, active = seats[place.seat], place == view.round.turn
        seat.hands.append(_shown(hand, _timed(hand.cards, arrivals), lands, active))
        seat.active |= active
    return seats


def _shown(hand: Hand, cards: list[ShownCard], lands: int | None, active: bool) -> ShownHand:
    return ShownHand(
        hand, cards, hand.total, total_text(hand), hand.is_bust, hand.outcome, lands, active
    )


def _timed(faces: Sequence[str], arrivals: list[int]) -> list[ShownCard]:
    """The newest cards of a hand are its last."""
    old: list[int | None] = [None] * (len(faces) - len(arrivals))
    return list(map(ShownCard, faces, [*old, *arrivals]))
