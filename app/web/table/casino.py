"""What a casino table's page adds: stakes and bets."""

from functools import cached_property
from typing import NamedTuple

from ...engine.casino import CasinoView
from ...engine.casino.chips import CHIP, CasinoPlayer
from ...engine.players import Player
from ...narration.headlines import casino_headline
from ...narration.numbers import chips_text
from .buttons import Button, buttons_for
from .forms import BetsForm
from .page import TablePage

DENOMINATIONS = (500, 100, 25, 5, 1)


class Bet(NamedTuple):
    seat: int
    player: CasinoPlayer
    typed: str
    is_wrong: bool
    can_rebuy: bool


class CasinoPage(TablePage[CasinoView]):
    @cached_property
    def buttons(self) -> list[Button]:
        return buttons_for(self.view.choices, self.view.offers_even_money)

    def _headline(self) -> str:
        return casino_headline(self.view, self.names)

    @property
    def headline_sums_up(self) -> bool:
        return self.view.round.over and bool(self.view.round.dealer.cards)

    @property
    def bets(self) -> list[Bet]:
        wrong = self.refused.errors if isinstance(self.refused, BetsForm) else {}
        typed, sent = self.screen.typed_bets, self.sharing.sent_bets if self.sharing else {}
        return [
            Bet(
                seat,
                player,
                typed.get(player.id, str(sent.get(seat - 1, player.purse.suggested_bet) or "")),
                f"bet{seat}" in wrong,
                self.view.can_rebuy[seat - 1],
            )
            for seat, player in enumerate(self.view.players, start=1)
            if seat - 1 in self.own_seats
        ]

    @staticmethod
    def piles(amount: int) -> list[tuple[int, int]]:
        """An amount as few chips: each denomination that it needs, and how many."""
        left, piles = amount // CHIP, []
        for denomination in DENOMINATIONS:
            count, left = divmod(left, denomination)
            if count:
                piles.append((denomination, count))
        return piles

    def _score_at_the_deal(self, player: Player) -> str:
        seat = self.view.round.players.index(player.id)
        returned = sum(hand.returned for hand in self.view.round.seats[seat])
        return chips_text(self.view.players[seat].purse.chips - returned)
