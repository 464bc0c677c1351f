"""What the players of a casino table can see."""

from ..events import CaughtUp, Move, Peeked
from ..view import View
from .chips import CasinoPlayer
from .payouts import BetHand, is_even_money
from .rules import CasinoRules


class CasinoView(View[CasinoRules, BetHand, CasinoPlayer], frozen=True):
    can_rebuy: tuple[bool, ...]

    @property
    def standings_at_the_deal(self) -> dict[int, int]:
        standings = super().standings_at_the_deal
        for gift in (event for event in self.round.events if isinstance(event, CaughtUp)):
            standings[self.round.players[gift.seat]] -= gift.chips
        return standings

    @property
    def asks_insurance(self) -> bool:
        return Move.INSURE in self.moves

    @property
    def offers_even_money(self) -> bool:
        hand = self.round.active_hand
        return hand is not None and is_even_money(hand, self.rules.payout)

    @property
    def nets(self) -> dict[int, int]:
        """Return the whole result of each seat that played, insurance included."""
        seats = enumerate(self.round.seats)
        return {seat: sum(hand.net for hand in hands) for seat, hands in seats if hands}

    @property
    def insurance_is_lost(self) -> bool:
        """Say whether the peek has shown that insurance is lost, before it is collected."""
        return Peeked(blackjack=False) in self.round.events

    @property
    def round_of_match(self) -> int:
        """Return the number of the round being played, or else of the next."""
        return self.round.number + self.round.over
