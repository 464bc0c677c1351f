"""What the chart's page and the counting page show."""

from itertools import accumulate
from typing import NamedTuple

from msgspec import Struct

from ...coach.chart import Cell, Chart
from ...coach.counting import tag_of
from ...coach.plays import Play, steps_for
from ...coach.spots import ROWS, UP_CARDS, Spot
from ...engine import CasinoRules, Move
from ...engine.cards import Card
from ...learning.count_progress import Step
from ...learning.practice import INSURANCE, Learner, Miss
from ...narration.cards import rank_text
from ...narration.coach import spot_in_words, wording_for
from ...narration.language import N_, _
from ...narration.odds import prospects_in_words, row_label, signed_percent
from ..felt import KEYS

_COSTLIEST = 3
_HEADINGS = {"hard": N_("Hard"), "soft": N_("Soft"), "pair": N_("Pairs")}


class Mistakes(Struct, frozen=True):
    count: int = 0
    cost: float = 0.0


class ShownCell(NamedTuple):
    spot: Spot
    cell: Cell
    mistakes: Mistakes | None

    @property
    def letters(self) -> str:
        """Return the move's letter, followed by its fallback's unless that is a hit."""
        move, otherwise = self.cell
        return KEYS[move] + ("" if otherwise in (move, Move.HIT) else KEYS[otherwise].lower())


class WeakSpot:
    """A mistake, with the move that was right for that decision under its own rules."""

    def __init__(self, miss: Miss, rules: CasinoRules, chart: Chart) -> None:
        self.miss, self.move, decision = miss, miss.right_move, miss.decision
        self.other_rules = decision.rules if decision and decision.rules != rules else None
        self.is_insurance = miss.spot == INSURANCE
        self.is_on_this_chart = self.was_barred = False
        if not self.is_insurance:
            spot = Spot.named(miss.spot)
            cell = chart[spot.row][UP_CARDS.index(spot.up_card)]
            self.words = spot_in_words(spot)
            self.was_barred = decision is not None and cell.move not in decision.moves
            charted = cell.otherwise if self.was_barred else cell.move
            self.move = miss.right_move or charted
            self.is_on_this_chart = self.move is charted


class StrategyPage:
    def __init__(self, rules: CasinoRules, chart: Chart, learner: Learner) -> None:
        self.rules = rules
        self.up_cards = [rank_text(rank) for rank in UP_CARDS]
        self.wording = wording_for(self.rules)
        self.learner = learner
        weak_spots = [WeakSpot(miss, rules, chart) for miss in learner.misses]
        weak_spots.sort(key=lambda weak: (weak.miss.cost, weak.miss.count), reverse=True)
        self.costliest = weak_spots[:_COSTLIEST]
        self.ringed = mistakes = _ringed(weak_spots)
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


def _ringed(weak_spots: list[WeakSpot]) -> dict[str, Mistakes]:
    """Total the mistakes to ring at each spot: those whose right move is the same on this chart."""
    found: dict[str, Mistakes] = {}
    for miss in (weak.miss for weak in weak_spots if weak.is_on_this_chart):
        so_far = found.get(miss.spot, Mistakes())
        found[miss.spot] = Mistakes(so_far.count + miss.count, so_far.cost + miss.cost)
    return found


def _label(row: str) -> str:
    """Return a row's label, without "soft", which the group's heading says."""
    return row.removeprefix("soft-") if row in ROWS["soft"] else row_label(row)


_EACH_RANK = ("2S", "3H", "4C", "5D", "6S", "7H", "8C", "9D", "TS", "JH", "QC", "KD", "AS")
_EXAMPLE = ("5H", "KS", "3C", "8D", "6S", "2D")
_LOWEST_SHOWN = -2


class Counted(NamedTuple):
    card: Card
    running: int


class CountingPage:
    row_label = staticmethod(row_label)
    signed_percent = staticmethod(signed_percent)

    def __init__(self, rules: CasinoRules, plays: tuple[Play, ...]) -> None:
        self.rules = rules
        self.tags = {tag: [c for c in _EACH_RANK if tag_of(c) == tag] for tag in (1, 0, -1)}
        self.example = list(map(Counted, _EXAMPLE, accumulate(map(tag_of, _EXAMPLE))))
        self.plays = plays
        steps = steps_for(rules)
        first_top_bet = max(steps, key=lambda step: (step.bet, -abs(step.true_count)))
        self.steps = [s for s in steps if _LOWEST_SHOWN <= s.true_count <= first_top_bet.true_count]
        self.prospects = prospects_in_words(steps)

    @staticmethod
    def drill_for(learner: Learner) -> Step:
        """Return the first drill that the learner has yet to get right."""
        return next(iter(learner.counting.steps_to_do), Step.RUNNING)
