"""One short, true reason for a move, drawn from the position."""

from ..engine import Move
from ..engine.classic import ClassicView
from ..engine.hands import DEALER_STAYS_ON, Hand
from ..engine.view import AnyView
from ..narration import percent, rank_with_article, total_text
from .advice import Advice


def reason_for(move: Move, view: AnyView, advice: Advice) -> str:
    hand: Hand = view.round.seats[advice.seat][advice.hand]
    values = advice.values
    match move:
        case Move.INSURE | Move.DECLINE:
            tens = percent(advice.hedged(advice.ten_chance))
            return f"The dealer's next card is a ten {tens} of the time; it takes a third to pay."
        case Move.SURRENDER if advice.best is move:
            played_on = max(value for other, value in values.items() if other is not move)
            return (
                f"Even the best other move loses {-played_on:.1%} of the bet on average, not half."
            )
        case Move.SPLIT if advice.best is move:
            card = rank_with_article(hand.cards[0])
            return f"Two hands that start from {card} do better than one of {total_text(hand)}."
        case Move.DOUBLE if values[move] > 0:
            return "With just one more card this hand is the favourite, so a second bet pays."
        case Move.STAY if advice.bust_chance and not _waits_for_a_bust(hand, view):
            return f"The next card busts this hand {_often(advice.bust_chance, advice)}."
        case Move.HIT if rival := _rival_ahead(hand, view, advice):
            return rival
        case Move.HIT if advice.bust_chance == 0 and hand.total < DEALER_STAYS_ON:
            return "No card can bust this hand."
    return _about_the_dealer(move, hand, view, advice)


def _waits_for_a_bust(hand: Hand, view: AnyView) -> bool:
    return hand.total < DEALER_STAYS_ON and view.round.dealer.total in range(2, 7)


def _about_the_dealer(move: Move, hand: Hand, view: AnyView, advice: Advice) -> str:
    up_card = rank_with_article(view.round.dealer.cards[0])
    *totals, bust = advice.dealer_odds
    if hand.total >= DEALER_STAYS_ON:
        beats = sum(totals[hand.total - DEALER_STAYS_ON + 1 :])
        return f"The dealer beats {hand.total} from {up_card} {_often(beats, advice)}."
    if move is Move.HIT:
        return (
            f"On {hand.total} you need the dealer to bust: {_often(bust, advice)} from {up_card}."
        )
    return f"The dealer busts {_often(bust, advice)} from {up_card}."


def _rival_ahead(hand: Hand, view: AnyView, advice: Advice) -> str | None:
    if not isinstance(view, ClassicView):
        return None
    ahead = [
        (place.seat < advice.seat, other.total, view.names[place.seat])
        for place, other in view.round.hands()
        if not other.is_bust and other.total > hand.total
    ]
    if not ahead:
        return None
    has_stayed, total, name = max(ahead)
    if has_stayed:
        return f"{name} already has {total}, so staying cannot win."
    return f"{name} has {total}, and need only stay to beat {hand.total}."


def _often(chance: float, advice: Advice) -> str:
    return f"{percent(advice.hedged(chance))} of the time"
