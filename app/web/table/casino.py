"""What a casino table's page adds: stakes, payments and bets."""

from typing import NamedTuple

from ...engine.casino import CasinoView
from ...engine.casino.chips import CHIP, CasinoPlayer
from ...engine.events import Paid
from ...engine.players import Player
from ...game.game import Game
from ...narration.numbers import chips_text
from ...narration.story import Payment
from .buttons import Button, buttons_for
from .felt import ShownSeat
from .finale import Finale
from .forms import BetsForm
from .page import Screen, TablePage

DENOMINATIONS = (500, 100, 25, 5, 1)
_BIG_WIN = 100 * CHIP


class Result(NamedTuple):
    id: str
    payment: Payment
    insurance: int
    """What it won or lost, unless that is part of the payment."""

    @property
    def is_big(self) -> bool:
        return self.payment.net >= _BIG_WIN


class Bet(NamedTuple):
    seat: int
    player: CasinoPlayer
    typed: str
    is_wrong: bool
    can_rebuy: bool


class CasinoPage(TablePage[CasinoView]):
    def __init__(self, game: Game, screen: Screen, finale: Finale | None) -> None:
        super().__init__(game, screen, finale)
        self._typed_bets = screen.typed_bets
        paid = [event for event in self.view.round.events if isinstance(event, Paid)]
        self.results = {(event.seat, event.hand): self._result(event) for event in paid}
        if self.finale:
            people = self.finale.people
            wins = {p.id: p.purse.biggest_win for p in people if isinstance(p, CasinoPlayer)}
            if biggest := max(wins.values()):
                self.finale.add_record("Biggest win", wins, f"{chips_text(biggest)} chips")

    @property
    def buttons(self) -> list[Button]:
        return buttons_for(self.view.choices, self.view.offers_even_money)

    @property
    def has_a_winner(self) -> bool:
        return any(result.payment.net > 0 for result in self.results.values())

    @property
    def bets(self) -> list[Bet]:
        wrong = self.refused.errors if isinstance(self.refused, BetsForm) else {}
        return [
            Bet(
                seat,
                player,
                self._typed_bets.get(player.id, str(player.purse.suggested_bet or "")),
                f"bet{seat}" in wrong,
                self.view.can_rebuy[seat - 1],
            )
            for seat, player in enumerate(self.view.players, start=1)
        ]

    def result_of(self, seat: ShownSeat, hand: int) -> Result | None:
        return self.results.get((seat.number - 1, hand))

    @staticmethod
    def piles(amount: int) -> list[tuple[int, int]]:
        """An amount as few chips: each denomination that it needs, and how many."""
        left, piles = amount // CHIP, []
        for denomination in DENOMINATIONS:
            count, left = divmod(left, denomination)
            if count:
                piles.append((denomination, count))
        return piles

    def _result(self, paid: Paid) -> Result:
        round, payment = self.view.round, self.narrator.payment(paid)
        insurance = round.seats[paid.seat][paid.hand].net - payment.net
        return Result(f"result-{paid.seat + 1}-{paid.hand + 1}", payment, insurance)

    def _score_at_the_deal(self, player: Player) -> str:
        seat = self.view.round.players.index(player.id)
        returned = sum(hand.returned for hand in self.view.round.seats[seat])
        return f"{chips_text(self.view.players[seat].purse.chips - returned)} chips"
