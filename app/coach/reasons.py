"""One short, true reason for a move, drawn from the position."""

from enum import StrEnum

from msgspec import Struct

from ..engine import Move
from ..engine.classic import ClassicView
from ..engine.hands import DEALER_STAYS_ON, Hand
from ..engine.view import AnyView
from .advice import Advice


class Why(StrEnum):
    TENS = "tens"
    LOSES_MORE = "loses-more"
    TWO_HANDS = "two-hands"
    FAVOURITE = "favourite"
    WOULD_BUST = "would-bust"
    CANNOT_BUST = "cannot-bust"
    BEATEN = "beaten"
    BEHIND = "behind"
    DEALER_BEATS = "dealer-beats"
    NEEDS_A_BUST = "needs-a-bust"
    DEALER_BUSTS = "dealer-busts"
    AS_WRITTEN = "as-written"
    """Format 2 stored a sentence, which is the value `text`."""


class Reason(Struct, frozen=True):
    why: Why
    values: dict[str, int | float | str] = {}


def reason_for(move: Move, view: AnyView, advice: Advice) -> Reason:
    hand: Hand = view.round.seats[advice.seat][advice.hand]
    values = advice.values
    match move:
        case Move.INSURE | Move.DECLINE:
            return Reason(Why.TENS, {"chance": advice.hedged(advice.ten_chance)})
        case Move.SURRENDER if advice.best is move:
            played_on = max(value for other, value in values.items() if other is not move)
            return Reason(Why.LOSES_MORE, {"loss": -played_on})
        case Move.SPLIT if advice.best is move:
            return Reason(Why.TWO_HANDS, {"card": hand.cards[0]})
        case Move.DOUBLE if values[move] > 0:
            return Reason(Why.FAVOURITE)
        case Move.STAY if advice.bust_chance and not _waits_for_a_bust(hand, view):
            return Reason(Why.WOULD_BUST, {"chance": advice.hedged(advice.bust_chance)})
        case Move.HIT if rival := _rival_ahead(hand, view, advice):
            return rival
        case Move.HIT if advice.bust_chance == 0 and hand.total < DEALER_STAYS_ON:
            return Reason(Why.CANNOT_BUST)
    return _about_the_dealer(move, hand, view, advice)


def _waits_for_a_bust(hand: Hand, view: AnyView) -> bool:
    return hand.total < DEALER_STAYS_ON and view.round.dealer.total in range(2, 7)


def _about_the_dealer(move: Move, hand: Hand, view: AnyView, advice: Advice) -> Reason:
    *totals, chance = advice.dealer_odds
    why = Why.NEEDS_A_BUST if move is Move.HIT else Why.DEALER_BUSTS
    if hand.total >= DEALER_STAYS_ON:
        why, chance = Why.DEALER_BEATS, sum(totals[hand.total - DEALER_STAYS_ON + 1 :])
    card = view.round.dealer.cards[0]
    return Reason(why, {"total": hand.total, "card": card, "chance": advice.hedged(chance)})


def _rival_ahead(hand: Hand, view: AnyView, advice: Advice) -> Reason | None:
    if not isinstance(view, ClassicView):
        return None
    ahead = [
        (place.seat < advice.seat, other.total, view.names[place.seat], place.seat)
        for place, other in view.round.hands()
        if not other.is_bust and other.total > hand.total
    ]
    if not ahead:
        return None
    has_stayed, theirs, _, seat = max(ahead)
    why = Why.BEATEN if has_stayed else Why.BEHIND
    return Reason(why, {"seat": seat, "theirs": theirs, "total": hand.total})
