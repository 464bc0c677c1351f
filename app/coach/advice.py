"""What the coach says before a move, and its verdict afterwards."""

from enum import StrEnum

from msgspec import Struct

from ..engine.events import Move

# Far above the rounding error of the search, far below any real difference.
EQUAL_WITHIN = 1e-12


class CoachMode(StrEnum):
    OFF = "off"
    BEFORE = "before"
    AFTER = "after"


class Verdict(Struct, frozen=True):
    seat: int
    hand: int
    move: Move
    best: Move
    cost: float
    """What the move gave up on average: a share of a win, or chips. 0 for a best move."""
    approximate: bool


class CoachScore(Struct, frozen=True):
    moves: int = 0
    best_moves: int = 0
    cost: float = 0.0

    @property
    def share(self) -> float:
        return self.best_moves / self.moves

    def after(self, verdict: Verdict) -> "CoachScore":
        was_best = verdict.move is verdict.best
        return CoachScore(self.moves + 1, self.best_moves + was_best, self.cost + verdict.cost)


class Advice(Struct, frozen=True):
    seat: int
    hand: int
    values: dict[Move, float]
    """Classic: the expected share of the win. Casino: the net gain per unit of the hand's bet."""
    approximate: frozenset[Move]
    stake: float = 1.0
    """What a value of 1 comes to: one win, or the hand's bet in chips."""
    is_even_money: bool = False
    bust_chance: float | None = None
    dealer_odds: tuple[float, ...] = ()
    """The chances that the dealer ends on 17, 18, 19, 20, 21 and bust."""

    @property
    def best(self) -> Move:
        """The most valuable move; among equals, the one that does nothing."""
        top = max(self.values.values())
        equals = [move for move, value in self.values.items() if top - value <= EQUAL_WITHIN]
        return next((move for move in equals if move in (Move.STAY, Move.DECLINE)), equals[0])

    def judge(self, move: Move) -> Verdict:
        best = self.best
        lost = self.values[best] - self.values[move]
        if lost <= EQUAL_WITHIN:
            best, lost = move, 0.0
        approximate = not self.approximate.isdisjoint((move, best))
        return Verdict(self.seat, self.hand, move, best, lost * self.stake, approximate)
