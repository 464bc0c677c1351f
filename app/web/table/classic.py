"""What a classic table's page adds."""

from ...engine.classic import ClassicView
from ...engine.players import Player
from ...narration.numbers import counted
from .page import TablePage


class ClassicPage(TablePage[ClassicView]):
    @property
    def has_a_winner(self) -> bool:
        """Whether one of the players won the round outright."""
        return any(hand.gain for _, hand in self.view.round.hands())

    def wins_text(self, wins: int) -> str:
        length = self.view.rules.match
        return f"{wins} of {length}" if length else counted(wins, "win")

    def _score_at_the_deal(self, player: Player) -> str:
        return self.wins_text(self.view.standings_at_the_deal[player.id])
