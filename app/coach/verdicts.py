"""The coach's verdict on a move, and its record of a player."""

from enum import StrEnum

from msgspec import Struct

from ..engine.casino import CasinoView
from ..engine.events import Move
from ..engine.view import AnyView
from .advice import EQUAL_WITHIN, Advice
from .chart import by_the_chart
from .reasons import Reason, reason_for
from .spots import spot_of


class Grade(StrEnum):
    """How good a move was. A move gets the first grade that applies."""

    BEST = "best"
    """The best move for the cards seen."""
    CHART = "chart"
    CLOSE = "close"
    """Within an approximate value's error of the best."""
    MISTAKE = "mistake"


class Verdict(Struct, frozen=True):
    seat: int
    hand: int
    step: int
    """How many moves the hand had made before this one."""
    move: Move
    best: Move
    cost: float
    """What the move gave up on average: a share of a win, or chips. 0 for a best move."""
    approximate: bool
    grade: Grade
    spot: str | None = None
    """Its place on the chart, if it has one."""
    reason: Reason | None = None
    """Stored with the verdict, since it depends on the cards that were unseen then."""


class CoachScore(Struct, frozen=True):
    moves: int = 0
    right_moves: int = 0
    cost: float = 0.0
    """The total cost of the mistakes."""

    @property
    def share(self) -> float:
        return self.right_moves / self.moves

    def after(self, verdict: Verdict) -> "CoachScore":
        if verdict.grade is not Grade.MISTAKE:
            return CoachScore(self.moves + 1, self.right_moves + 1, self.cost)
        return CoachScore(self.moves + 1, self.right_moves, self.cost + verdict.cost)


def judge(view: AnyView, advice: Advice, move: Move) -> Verdict:
    best = advice.best
    lost = advice.values[best] - advice.values[move]
    if lost <= EQUAL_WITHIN:
        best, lost = move, 0.0
    approximate = not advice.approximate.isdisjoint((move, best))
    if move is best:
        grade = Grade.BEST
    elif isinstance(view, CasinoView) and move is by_the_chart(view):
        grade = Grade.CHART
    else:
        grade = Grade.CLOSE if approximate and lost <= advice.error else Grade.MISTAKE
    step = len(view.round.moves_at(advice.seat, advice.hand))
    spot = spot_of(view) if isinstance(view, CasinoView) else None
    cost, where = lost * advice.stake, str(spot) if spot else None
    reason = reason_for(best, view, advice, instead_of=None if move is best else move)
    return Verdict(
        advice.seat, advice.hand, step, move, best, cost, approximate, grade, where, reason
    )
