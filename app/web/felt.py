"""The hands of a round and the buttons for its moves, laid out for a template."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import NamedTuple

from msgspec import Struct

from ..engine import Hand
from ..engine.casino import CasinoView
from ..engine.casino.chips import CHIP
from ..engine.casino.payouts import BetHand
from ..engine.errors import Refusal
from ..engine.events import DEALER, Move
from ..engine.players import Player
from ..engine.view import AnyView
from ..narration.language import N_, _
from ..narration.moves import move_label
from ..narration.numbers import chips_text, signed_chips
from .timeline import Timeline

Attributes = dict[str, object]
"""For Jinja's xmlattr, which leaves out those that are None."""

HIDDEN = "hidden"
_TOTAL_FOLLOWS_CARD = 2
_DENOMINATIONS = (500, 100, 25, 5, 1)


def classes(always: str, states: dict[str, bool]) -> str:
    return " ".join([always, *(name for name, holds in states.items() if holds)])


def flag(holds: object) -> str | None:
    """Return the value of an attribute that is either there or not."""
    return "" if holds else None


class ShownHand(Struct, frozen=True):
    """A hand, with the times at which its new cards appear."""

    hand: Hand
    arrivals: tuple[int, ...]
    """One for each new card. The new cards are the hand's last."""
    lands: int | None
    """When the total may be shown, if it has changed."""
    active: bool = False
    has_hole_card: bool = False
    hole_card_turns: int | None = None

    @property
    def attributes(self) -> Attributes:
        hand = self.hand
        states = {
            "active": self.active,
            "twenty-one": hand.is_21,
            "over-21": hand.is_bust,
            "surrendered": isinstance(hand, BetHand) and hand.surrendered,
        }
        return {
            "class": classes("hand", states),
            "data-hand": "",
            "data-total": hand.total,
            "data-outcome": hand.outcome,
            "data-turns": self.lands,
        }

    @property
    def cards(self) -> list[tuple[str, int | None, int | None]]:
        """Return each card with the times when it arrives and turns over, or None for no motion."""
        faces = (*self.hand.cards, HIDDEN) if self.has_hole_card else self.hand.cards
        arrivals = ((None,) * len(faces) + self.arrivals)[-len(faces) :]
        return list(zip_longest(faces, arrivals, (None, self.hole_card_turns)[: len(faces)]))


class ShownSeat(Struct, frozen=True):
    number: int
    player: Player
    hands: tuple[ShownHand, ...]
    active: bool
    acts_until: int | None
    """If the seat's new cards end its turn, the time at which they have landed."""

    def insurance_on(self, hand: BetHand, view: CasinoView) -> str:
        """Say what is staked on the insurance, or once that is known, what it won or lost."""
        if view.round.took_even_money(self.number - 1):
            return _("Even money")
        if view.round.over:
            return _("insurance %(chips)s", chips=signed_chips(hand.insurance_winnings))
        if view.insurance_is_lost:
            return _("insurance %(chips)s", chips=signed_chips(-hand.insurance_price))
        return _("insured %(chips)s", chips=chips_text(hand.insurance_price))


def piles(amount: int) -> list[tuple[int, int]]:
    """Break an amount into the fewest chips, as pairs of denomination and count."""
    left, found = amount // CHIP, []
    for denomination in _DENOMINATIONS:
        count, left = divmod(left, denomination)
        if count:
            found.append((denomination, count))
    return found


def dealer_hand(view: AnyView, timeline: Timeline) -> ShownHand | None:
    if not view.round.dealer.cards:
        return None
    arrivals, turns = tuple(timeline.arrivals.get((DEALER, 0), ())), timeline.hole_card_turns
    return ShownHand(
        view.round.dealer,
        arrivals,
        lands=timeline.end if arrivals or turns is not None else None,
        has_hole_card=view.has_hole_card,
        hole_card_turns=turns,
    )


def player_seats(view: AnyView, timeline: Timeline) -> list[ShownSeat]:
    turn, seats = view.round.turn, []
    drawing = min(
        (
            seat
            for seat, _ in timeline.arrivals
            if seat != DEALER and not view.players[seat].is_computer
        ),
        default=None,
    )
    for seat, hands in enumerate(view.round.seats):
        acting = turn.hand if turn and turn.seat == seat else None
        shown = []
        for index, hand in enumerate(hands):
            arrivals = tuple(timeline.arrivals.get((seat, index), ()))
            lands = arrivals[-1] + _TOTAL_FOLLOWS_CARD if arrivals else None
            shown.append(ShownHand(hand, arrivals, lands, active=index == acting))
        has_finished = seat == drawing and acting is None and (view.round.over or timeline.draws)
        until = timeline.people_done if has_finished else None
        seats.append(
            ShownSeat(seat + 1, view.players[seat], tuple(shown), acting is not None, until)
        )
    return seats


KEYS = {
    Move.HIT: "H",
    Move.STAY: "S",
    Move.DOUBLE: "D",
    Move.SPLIT: "P",
    Move.SURRENDER: "R",
    Move.INSURE: "I",
    Move.DECLINE: "N",
}
# Short enough for a button on a phone. What the cards show needs no saying.
_WHY_NOT: dict[Refusal | None, str] = {
    Refusal.TOO_MANY_HANDS: N_("hand limit"),
    Refusal.NOT_9_TO_11: N_("9 to 11 only"),
    Refusal.NOT_UNDER_AN_ACE: N_("not to an ace"),
    Refusal.TOO_FEW_CHIPS: N_("can't afford"),
}


class Button(NamedTuple):
    move: Move
    label: str
    refusal: Refusal | None

    @property
    def key(self) -> str:
        return KEYS[self.move]

    @property
    def why_not(self) -> str:
        return _(_WHY_NOT[self.refusal]) if self.refusal in _WHY_NOT else ""


def buttons_for(choices: Mapping[Move, Refusal | None], even_money: bool = False) -> list[Button]:
    labels = {Move.INSURE: _("Even money")} if even_money else {}
    return [
        Button(move, labels.get(move) or move_label(move), why) for move, why in choices.items()
    ]
