"""One short, true reason why a move beats another, drawn from the position."""

from enum import StrEnum

from msgspec import Struct

from ..engine import Move
from ..engine.cards import ACE, POINTS, TEN
from ..engine.casino import CasinoView
from ..engine.classic import ClassicView
from ..engine.hands import DEALER_STAYS_ON, Hand, best_total
from ..engine.view import AnyView
from .advice import Advice

# A smaller lead would not show in a reason's figures.
_CLEAR_LEAD = 0.0005
_TEMPTING_GAP = 0.05
_WEAK_UP_CARDS = range(2, 7)


class Why(StrEnum):
    # Insurance.
    FEW_TENS = "few-tens"
    MANY_TENS = "many-tens"
    # Surrendering, or not.
    LOSES_MORE = "loses-more"
    WORTH_PLAYING = "worth-playing"
    # Splitting, or not.
    TWO_FAVOURITES = "two-favourites"
    BETTER_APART = "better-apart"
    GOOD_TOGETHER = "good-together"
    TWO_UNDERDOGS = "two-underdogs"
    # Doubling, or not.
    FAVOURITE = "favourite"
    STILL_FAVOURITE = "still-favourite"
    UNDERDOG = "underdog"
    HIT_AGAIN = "hit-again"
    FORCED_CARD = "forced-card"
    BLACKJACK_TO_COME = "blackjack-to-come"
    # Hitting rather than staying.
    CANNOT_BUST = "cannot-bust"
    SOFT_AND_BEHIND = "soft-and-behind"
    ONLY_TENS_BUST = "only-tens-bust"
    NEEDS_A_BUST = "needs-a-bust"
    BEHIND = "behind"
    LEVEL = "level"
    EASY_TARGET = "easy-target"
    # Staying rather than hitting.
    DEALER_BUSTS = "dealer-busts"
    WOULD_BUST = "would-bust"
    SOFT_AND_AHEAD = "soft-and-ahead"
    WOULD_LOWER = "would-lower"
    # Any two moves.
    CLOSE = "close"
    ON_AVERAGE = "on-average"
    AS_WRITTEN = "as-written"
    """The reason is a finished sentence, in the value `text`."""


class Reason(Struct, frozen=True):
    why: Why
    values: dict[str, int | float | str] = {}


def reason_for(move: Move, view: AnyView, advice: Advice, instead_of: Move | None = None) -> Reason:
    """Say why `move` beats `instead_of`, or by default the move that would tempt a learner."""
    if Move.INSURE in advice.values:
        why = Why.MANY_TENS if advice.best is Move.INSURE else Why.FEW_TENS
        return Reason(why, {"share": advice.hedged(advice.ten_chance)})
    hand: Hand = view.round.seats[advice.seat][advice.hand]
    other = instead_of or _tempting(move, hand, view.round.dealer, advice.values)
    return _Comparison(move, other, hand, view, advice).reason()


def _tempting(move: Move, hand: Hand, dealer: Hand, values: dict[Move, float]) -> Move:
    if Move.SPLIT in values and move in (Move.HIT, Move.STAY) and _invites_a_split(hand, dealer):
        return Move.SPLIT
    match move:
        case Move.HIT:
            looks_strong = hand.total in (10, 11) or values.get(Move.DOUBLE, 0) > 0
            return Move.DOUBLE if looks_strong and Move.DOUBLE in values else Move.STAY
        case Move.DOUBLE:
            return Move.STAY if hand.total > DEALER_STAYS_ON else Move.HIT
        case Move.STAY:
            is_near = Move.DOUBLE in values and values[move] - values[Move.DOUBLE] < _TEMPTING_GAP
            return Move.DOUBLE if hand.is_soft and is_near else Move.HIT
    others = (other for other in values if other not in (move, Move.SURRENDER))
    return max(others, key=values.__getitem__)


def _invites_a_split(pair: Hand, dealer: Hand) -> bool:
    """Say whether splitting is this pair's real question. Any other pair plays as its total."""
    points = POINTS[pair.cards[0]]
    return points in (ACE, 8, 9) or (points == TEN and dealer.total in _WEAK_UP_CARDS)


class _Comparison(Struct, frozen=True):
    """Explains why one move beats another.

    Each claim is checked against the odds, since a used shoe can overturn any rule of thumb.
    """

    move: Move
    other: Move
    hand: Hand
    view: AnyView
    advice: Advice

    def reason(self) -> Reason:
        if self.move is Move.HIT and (beaten := self._behind(only_if_final=True)):
            return beaten
        moves, advice = (self.move, self.other), self.advice
        doubt = _CLEAR_LEAD if advice.approximate.isdisjoint(moves) else advice.error
        if advice.values[self.move] - advice.values[self.other] <= doubt:
            return self._because(Why.CLOSE)
        if Move.SURRENDER in moves:
            reason = self._about_surrender()
        elif Move.SPLIT in moves:
            reason = self._about_splitting()
        elif Move.DOUBLE in moves:
            reason = self._about_doubling()
        else:
            reason = self._for_hitting() if self.move is Move.HIT else self._for_staying()
        return reason or self._because(Why.ON_AVERAGE)

    def _about_surrender(self) -> Reason | None:
        if self.move is Move.SURRENDER:
            return self._because(Why.LOSES_MORE, share=-self.advice.values[self.other])
        return self._because(Why.WORTH_PLAYING)

    def _about_splitting(self) -> Reason | None:
        values = self.advice.values
        if self.move is Move.SPLIT:
            if values[Move.SPLIT] > 0:
                return self._because(Why.TWO_FAVOURITES, half=self.hand.cards[0])
            return self._because(Why.BETTER_APART)
        if POINTS[self.hand.cards[0]] in (ACE, 8) and self._blackjack_may_come:
            return self._because(Why.BLACKJACK_TO_COME)
        return self._because(Why.GOOD_TOGETHER if values[self.move] > 0 else Why.TWO_UNDERDOGS)

    def _about_doubling(self) -> Reason | None:
        is_favourite = self.advice.values[Move.DOUBLE] > 0
        if self.move is Move.DOUBLE:
            was_good = self.other is Move.STAY and self.advice.values[Move.STAY] > 0
            why = Why.STILL_FAVOURITE if was_good else Why.FAVOURITE
            return self._because(why) if is_favourite else None
        if self.hand.total == 11 and self._blackjack_may_come:
            return self._because(Why.BLACKJACK_TO_COME)
        if not is_favourite:
            return self._because(Why.UNDERDOG)
        return self._because(Why.HIT_AGAIN if self.move is Move.HIT else Why.FORCED_CARD)

    def _for_hitting(self) -> Reason | None:
        total, is_safe = self.hand.total, self.hand.hard_total <= 11
        if is_safe and total <= DEALER_STAYS_ON:
            return self._because(Why.CANNOT_BUST)
        if rival := self._behind() or self._level():
            return rival
        if is_safe and self._lead_over_the_dealer < 0:
            return self._because(Why.SOFT_AND_BEHIND)
        if any(hand.is_open for _, hand in self._rivals):
            return self._because(Why.EASY_TARGET)
        busts = self.advice.dealer_odds[-1]
        if total <= DEALER_STAYS_ON and busts < 0.5:
            why = Why.ONLY_TENS_BUST if total == 12 else Why.NEEDS_A_BUST
            return self._because(why, chance=self.advice.hedged(busts))
        return None

    def _for_staying(self) -> Reason | None:
        if self.hand.is_soft:
            why = Why.SOFT_AND_AHEAD if self._lead_over_the_dealer > 0 else Why.WOULD_LOWER
            return self._because(why) if self._more_cards_lower_it else None
        risk, hedged = self.advice.bust_chance or 0, self.advice.hedged
        is_weak = self.view.round.dealer.total in _WEAK_UP_CARDS
        if risk and self.hand.total < DEALER_STAYS_ON and (is_weak or risk < 0.5):
            busts = self.advice.dealer_odds[-1]
            return self._because(Why.DEALER_BUSTS, risk=hedged(risk), chance=hedged(busts))
        return self._because(Why.WOULD_BUST, risk=hedged(risk)) if risk else None

    def _behind(self, only_if_final: bool = False) -> Reason | None:
        ahead = [
            (hand.total, seat)
            for seat, hand in self._rivals
            if hand.total > self.hand.total and not (only_if_final and hand.is_open)
        ]
        if not ahead:
            return None
        theirs, seat = max(ahead)
        return self._because(Why.BEHIND, seat=seat, theirs=theirs)

    def _level(self) -> Reason | None:
        for seat, hand in self._rivals:
            if hand.total == self.hand.total and not hand.is_open:
                return self._because(Why.LEVEL, seat=seat)
        return None

    @property
    def _rivals(self) -> list[tuple[int, Hand]]:
        """Return the other players' hands that this one must beat, by seat."""
        if not isinstance(self.view, ClassicView):
            return []
        hands = ((place.seat, hand) for place, hand in self.view.round.hands())
        return [(seat, h) for seat, h in hands if seat != self.advice.seat and not h.is_bust]

    @property
    def _lead_over_the_dealer(self) -> float:
        """Return the chance of beating the dealer by staying, less the chance of losing."""
        *endings, busts = self.advice.dealer_odds
        total = self.hand.total
        return busts + sum(
            chance if theirs < total else -chance
            for theirs, chance in enumerate(endings, DEALER_STAYS_ON)
            if theirs != total
        )

    @property
    def _blackjack_may_come(self) -> bool:
        is_unchecked = isinstance(self.view, CasinoView) and not self.view.has_hole_card
        return is_unchecked and self.view.round.dealer.hard_total in (ACE, TEN)

    @property
    def _more_cards_lower_it(self) -> bool:
        lower = higher = 0
        for points, count in enumerate(self.view.shoe.unseen, ACE):
            total = best_total(self.hand.hard_total + points, has_ace=True)
            lower += count * (total < self.hand.total)
            higher += count * (total > self.hand.total)
        return lower > higher

    def _because(self, why: Why, **figures: int | float | str) -> Reason:
        """Make a reason that includes the position, so that it can be shown later."""
        position: dict[str, int | float | str] = {
            "soft" if self.hand.is_soft else "total": self.hand.total,
            "card": self.view.round.dealer.cards[0],
            "move": self.move.value,
            "other": self.other.value,
        }
        return Reason(why, position | figures)
