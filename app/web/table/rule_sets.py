"""What each rule set adds to the table's page."""

from functools import cached_property
from typing import NamedTuple

from ...engine.casino import CasinoView
from ...engine.casino.chips import CHIP, CasinoPlayer
from ...engine.classic import ClassicView
from ...engine.errors import Refusal
from ...engine.events import CaughtUp
from ...engine.hands import Outcome
from ...engine.players import Player
from ...narration.headlines import casino_headline
from ...narration.language import _, number
from ...narration.numbers import chips_text
from ..felt import Attributes, Button, ShownSeat, buttons_for
from .forms import BetsForm
from .page import TablePage


class ClassicPage(TablePage[ClassicView]):
    def score_attributes(self, player: Player, seat: int | str) -> Attributes:
        tallies: Attributes = {"data-wins": player.score.wins, "data-ties": player.score.ties}
        return super().score_attributes(player, seat) | tallies

    def _has_won(self, seat: ShownSeat) -> bool:
        return any(shown.hand.outcome in (Outcome.WIN, Outcome.TIE) for shown in seat.hands)

    def _headline(self) -> str:
        return self.narrator.prompt() or next(iter(self.narrator.results()), _("Ready to deal."))

    def wins_text(self, wins: int) -> str:
        length = self.view.rules.match
        return f"★{wins}/{length}" if length else f"★{number(wins)}"

    def _score_at_the_deal(self, player: Player) -> str:
        return self.wins_text(self.view.standings_at_the_deal[player.id])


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

    def seat_attributes(self, seat: ShownSeat) -> Attributes:
        chips = self.view.players[seat.number - 1].purse.chips
        return super().seat_attributes(seat) | {"data-chips": f"{chips / CHIP:.2f}"}

    @property
    def deal_label(self) -> str:
        people = sum(not player.is_computer for player in self.view.players)
        if self.sharing and len(self.own_seats) < people:
            return _("Change bet") if self.sharing.has_bet else _("Bet")
        return _("Play again") if self.dealer else _("Deal")

    def _has_won(self, seat: ShownSeat) -> bool:
        return self.view.nets.get(seat.number - 1, 0) > 0

    def _headline(self) -> str:
        return casino_headline(self.view, self.names)

    @property
    def headline_sums_up(self) -> bool:
        return super().headline_sums_up or (self.view.round.over and self.dealer is not None)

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

    @property
    def is_broke(self) -> bool:
        """Say whether this screen's only player has to take new chips."""
        return [self.view.can_rebuy[seat] for seat in self.own_seats] == [True]

    @property
    def dead_end(self) -> Refusal | None:
        return None if self.is_broke else super().dead_end

    def _score_at_the_deal(self, player: Player) -> str:
        seat = self.view.round.players.index(player.id)
        returned = sum(hand.returned for hand in self.view.round.seats[seat])
        given = sum(
            e.chips for e in self.view.round.events if isinstance(e, CaughtUp) and e.seat == seat
        )
        return chips_text(self.view.players[seat].purse.chips - returned - given)
