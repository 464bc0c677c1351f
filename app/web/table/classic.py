"""What a classic table's page adds."""

from ...engine.classic import ClassicView
from ...engine.hands import Outcome
from ...engine.players import Player
from ...narration.language import _, number
from .felt import Attributes, ShownSeat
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
