"""What a casino table's page adds."""

from ...engine import Move
from ...engine.casino import CasinoView
from .felt import ShownSeat
from .forms import BetsForm
from .page import TablePage


class CasinoPage(TablePage[CasinoView]):
    @property
    def has_many_results(self) -> bool:
        """These go below the seats, so as not to push the cards off a small screen."""
        return len(self.results) > 2

    @property
    def nets(self) -> list[tuple[str, int]]:
        """What the round brought each player who was in it."""
        seats = zip(self.view.names, self.view.round.seats, strict=True)
        return [(name, sum(hand.net for hand in hands)) for name, hands in seats if hands]

    def can_rebuy(self, seat: ShownSeat) -> bool:
        return self.view.can_rebuy[seat.number - 1]

    def bet_of(self, seat: ShownSeat) -> str:
        if isinstance(self.refused, BetsForm):
            return "".join(self.refused[f"bet{seat.number}"].raw_data or ())
        return str(self.view.players[seat.number - 1].purse.suggested_bet or "")

    def _label(self, move: Move) -> str:
        is_even_money = move is Move.INSURE and self.view.offers_even_money
        return "Even money" if is_even_money else super()._label(move)
