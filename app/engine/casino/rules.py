"""The house rules that a casino table can choose."""

from typing import ClassVar

from ..errors import Fault, InvalidValueError, check_choice, check_range
from ..rules import Rules
from .payouts import BLACKJACK_PAYOUTS

MAX_HANDS = range(2, 5)
DOUBLING = ("any", "9-11")
# With more, a round full of splits could need more cards than one deck has.
SEATS_AT_ONE_DECK = 2


class CasinoRules(Rules, frozen=True, kw_only=True):
    name: ClassVar[str] = "casino"

    decks: int = 6
    penetration: int = 75
    hits_soft_17: bool = False
    payout: str = "3:2"
    double_after_split: bool = True
    surrender: bool = True
    max_hands: int = 4
    hole_card: bool = True
    double: str = "any"
    catch_up: bool = False
    """In a match, whether broke players get chips and late-comers start level with the last."""

    @property
    def catches_up(self) -> bool:
        return self.catch_up and self.match is not None

    @property
    def blackjack_pays(self) -> tuple[int, int]:
        return BLACKJACK_PAYOUTS[self.payout]

    def allows_doubling(self, hard_total: int, has_ace: bool) -> bool:
        """Say whether two cards with this total may be doubled."""
        return self.double == "any" or (not has_ace and 9 <= hard_total <= 11)

    def check(self, seats: int) -> None:
        super().check(seats)
        check_range("The number of hands after splitting", self.max_hands, MAX_HANDS)
        check_choice("The blackjack payout", self.payout, tuple(BLACKJACK_PAYOUTS))
        check_choice("Doubling", self.double, DOUBLING)
        for option in ("hits_soft_17", "double_after_split", "surrender", "hole_card", "catch_up"):
            check_choice(option, getattr(self, option), (True, False))
        if self.decks == 1 and seats > SEATS_AT_ONE_DECK:
            raise InvalidValueError(Fault.TOO_MANY_FOR_ONE_DECK, most=SEATS_AT_ONE_DECK)
