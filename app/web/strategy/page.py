"""What the chart's page shows."""

from typing import NamedTuple

from ...coach.chart import ROWS, UP_CARDS, Cell, Chart, Spot, as_charted
from ...coach.verdicts import Mistakes
from ...engine import CasinoRules, Move
from ...engine.players import Player
from ...game.game import Game
from ...narration.cards import rank_text
from ...narration.coach import spot_in_words, wording_for
from ..table.buttons import KEYS

_COSTLIEST = 3
_HEADINGS = {"hard": "Hard", "soft": "Soft", "pair": "Pairs"}
_EDGES = {"hard-7": "≤7", "hard-18": "18+"}


class ShownCell(NamedTuple):
    spot: Spot
    cell: Cell
    mistakes: Mistakes | None

    @property
    def letters(self) -> str:
        """The move's key, then the other move's if that is not a hit."""
        move, otherwise = self.cell
        return KEYS[move] + ("" if otherwise in (move, Move.HIT) else KEYS[otherwise].lower())

    @property
    def words(self) -> str:
        return spot_in_words(self.spot)


class StrategyPage:
    up_cards = tuple(map(rank_text, UP_CARDS))

    def __init__(
        self, rules: CasinoRules, chart: Chart, game: Game | None, asked: int | None
    ) -> None:
        self.rules = rules
        self.wording = wording_for(self.rules)
        self.learners = _learners(rules, game)
        self.learner = next((p for p in self.learners if p.id + 1 == asked or not asked), None)
        mistakes = self.learners[self.learner] if self.learner else {}
        cells = {
            row: [
                ShownCell(Spot(row, up_card), cell, mistakes.get(str(Spot(row, up_card))))
                for up_card, cell in zip(UP_CARDS, chart[row], strict=True)
            ]
            for row in chart
        }
        self.groups = {
            _HEADINGS[kind]: {_label(row): cells[row] for row in rows}
            for kind, rows in ROWS.items()
        }
        every = [shown for row in cells.values() for shown in row]
        self.fallbacks = {s.letters: s.cell for s in every if s.cell.move is not s.cell.otherwise}
        costs = {shown: shown.mistakes.cost for shown in every if shown.mistakes}
        self.costliest = sorted(costs, key=costs.__getitem__, reverse=True)[:_COSTLIEST]


def _learners(rules: CasinoRules, game: Game | None) -> dict[Player, dict[str, Mistakes]]:
    """Those who have made mistakes in the running game, if this is its chart."""
    own = game.table.rules if game else None
    if not game or not isinstance(own, CasinoRules) or as_charted(own) != rules:
        return {}
    scores = {person: game.coach_scores.get(person.id) for person in game.table.people}
    return {person: score.mistakes for person, score in scores.items() if score and score.mistakes}


def _label(row: str) -> str:
    kind, which = row.split("-")
    return f"{rank_text(which)},{rank_text(which)}" if kind == "pair" else _EDGES.get(row, which)
