"""What the chart's page shows."""

from typing import NamedTuple

from ...coach.chart import Cell, Chart
from ...coach.edge import house_edge
from ...coach.spots import ROWS, UP_CARDS, Spot
from ...coach.verdicts import Mistakes
from ...engine import CasinoRules, Move
from ...game.practice import INSURANCE, Learner
from ...narration.cards import rank_text
from ...narration.coach import spot_in_words, wording_for
from ...narration.language import N_, _
from ...narration.odds import edge_in_words, row_label
from ..learner_choice import Choice
from ..table.buttons import KEYS

_COSTLIEST = 3
_HEADINGS = {"hard": N_("Hard"), "soft": N_("Soft"), "pair": N_("Pairs")}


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


class Cost:
    """Of the rules as they were chosen: the payout changes it, though it changes no cell."""

    def __init__(self, rules: CasinoRules) -> None:
        self.rules = rules
        edge = house_edge(rules)
        self.percent = 100 * edge
        self.words = edge_in_words(edge)


class StrategyPage:
    def __init__(self, rules: CasinoRules, chart: Chart, choice: Choice) -> None:
        self.rules = rules
        self.up_cards = [rank_text(rank) for rank in UP_CARDS]
        self.wording = wording_for(self.rules)
        self.learner = choice.learner
        self.other_learners = [other for other in choice.others if _mistakes_of(other, chart)]
        mistakes = _mistakes_of(choice.learner, chart)
        cells = {
            row: [
                ShownCell(Spot(row, up_card), cell, mistakes.get(str(Spot(row, up_card))))
                for up_card, cell in zip(UP_CARDS, chart[row], strict=True)
            ]
            for row in chart
        }
        self.groups = {
            _(_HEADINGS[kind]): {_label(row): cells[row] for row in rows}
            for kind, rows in ROWS.items()
        }
        every = [shown for row in cells.values() for shown in row]
        self.fallbacks = {s.letters: s.cell for s in every if s.cell.move is not s.cell.otherwise}
        costs = {shown: shown.mistakes.cost for shown in every if shown.mistakes}
        self.costliest = sorted(costs, key=costs.__getitem__, reverse=True)[:_COSTLIEST]


def _mistakes_of(learner: Learner, chart: Chart) -> dict[str, Mistakes]:
    """By spot, those whose right move is this chart's too."""
    found: dict[str, Mistakes] = {}
    for miss in learner.misses:
        if miss.spot != INSURANCE:
            spot = Spot.named(miss.spot)
            if miss.right_move in (None, *chart[spot.row][UP_CARDS.index(spot.up_card)]):
                so_far = found.get(miss.spot, Mistakes())
                found[miss.spot] = Mistakes(so_far.count + miss.count, so_far.cost + miss.cost)
    return found


def _label(row: str) -> str:
    """Under its group's heading, a soft total needs no word."""
    return row.removeprefix("soft-") if row in ROWS["soft"] else row_label(row)
