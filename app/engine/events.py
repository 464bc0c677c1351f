"""What happens in a round. Every event is public: none holds a card that is face down."""

from enum import StrEnum

from msgspec import Struct

from .cards import Card
from .errors import check_choice
from .hands import Outcome

DEALER = -1
"""The dealer's place wherever a seat (counted from 0) is expected."""


class Move(StrEnum):
    HIT = "hit"
    STAY = "stay"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"

    @classmethod
    def named(cls, name: object) -> "Move":
        if isinstance(name, str) and name in _MOVES:
            return _MOVES[name]
        spelling = name.strip().lower() if isinstance(name, str) else name
        check_choice("A move", spelling, tuple(cls))
        return cls(str(spelling))


_MOVES = {move.value: move for move in Move}


class WinReason(StrEnum):
    DEALT_21 = "dealt-21"
    HIT_21 = "hit-21"
    ALL_BUST = "all-bust"
    CLOSEST = "closest"


class Began(Struct, frozen=True, tag="began"):
    shuffled: bool


class Dealt(Struct, frozen=True, tag="dealt"):
    """A card of the initial deal; `card` is None for the one that lies face down."""

    seat: int
    card: Card | None


class RanDry(Struct, frozen=True, tag="ran-dry"):
    pass


class Moved(Struct, frozen=True, tag="moved"):
    """A player's decision, with the hand as it stood."""

    seat: int
    hand: int
    move: Move
    total: int
    soft: bool


class Drew(Struct, frozen=True, tag="drew"):
    """A player's hand took a card, with the total it made."""

    seat: int
    hand: int
    card: Card
    total: int
    soft: bool
    bust: bool


class StayedOn21(Struct, frozen=True, tag="stayed-on-21"):
    """A classic hand reached 21 and stayed automatically."""

    seat: int


class HoleShown(Struct, frozen=True, tag="hole-shown"):
    card: Card


class SecondCard(Struct, frozen=True, tag="second-card"):
    """The dealer took a second card, at a table with no hole card."""

    card: Card


class DealerDrew(Struct, frozen=True, tag="dealer-drew"):
    """The dealer took a card, with the total that called for it."""

    card: Card
    total: int
    soft: bool


class DealerStopped(Struct, frozen=True, tag="dealer-stopped"):
    total: int
    soft: bool
    bust: bool


class Won(Struct, frozen=True, tag="won"):
    """The end of a classic round; several seats mean a tie."""

    seats: tuple[int, ...]
    total: int
    reason: WinReason


class TookEvenMoney(Struct, frozen=True, tag="took-even-money"):
    pass


class CannotInsure(Struct, frozen=True, tag="cannot-insure"):
    seat: int


class Peeked(Struct, frozen=True, tag="peeked"):
    blackjack: bool


class HasBlackjack(Struct, frozen=True, tag="has-blackjack"):
    seat: int


class NothingToBeat(Struct, frozen=True, tag="nothing-to-beat"):
    pass


class SplitAceStood(Struct, frozen=True, tag="split-ace-stood"):
    pass


class Paid(Struct, frozen=True, tag="paid"):
    """The end of a casino hand. `net` is in hundredths of a chip."""

    seat: int
    hand: int
    outcome: Outcome
    net: int
    total: int
    dealer_total: int
    dealer_bust: bool
    dealer_blackjack: bool


class InsurancePaid(Struct, frozen=True, tag="insurance-paid"):
    seat: int
    net: int


class CaughtUp(Struct, frozen=True, tag="caught-up"):
    seat: int
    chips: int


class Rebought(Struct, frozen=True, tag="rebought"):
    seat: int
    chips: int


class ShoeRetired(Struct, frozen=True, tag="shoe-retired"):
    pass


class Renamed(Struct, frozen=True, tag="renamed"):
    seat: int
    old_name: str


class Joined(Struct, frozen=True, tag="joined"):
    seat: int
    returning: bool


class Left(Struct, frozen=True, tag="left"):
    name: str


Result = Won | Paid | InsurancePaid
Event = (
    Began
    | Dealt
    | RanDry
    | Moved
    | Drew
    | StayedOn21
    | HoleShown
    | SecondCard
    | DealerDrew
    | DealerStopped
    | TookEvenMoney
    | CannotInsure
    | Peeked
    | HasBlackjack
    | NothingToBeat
    | SplitAceStood
    | Rebought
    | CaughtUp
    | ShoeRetired
    | Renamed
    | Joined
    | Left
    | Result
)
