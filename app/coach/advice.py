"""What the coach says before a move."""

from enum import StrEnum

from msgspec import Struct

from ..engine.events import Move

# Far above the rounding error of the search, far below any real difference.
EQUAL_WITHIN = 1e-12
# Just above the worst errors against the reference odds.
RESPLIT_ERROR = 0.005
OTHER_HANDS_ERROR = 0.02


class CoachMode(StrEnum):
    OFF = "off"
    BEFORE = "before"
    AFTER = "after"


class Advice(Struct, frozen=True):
    seat: int
    hand: int
    values: dict[Move, float]
    """Classic: the expected share of the win. Casino: the net gain per unit of the hand's bet."""
    approximate: frozenset[Move]
    stake: float = 1.0
    """What a value of 1 comes to: one win, or the hand's bet in chips."""
    error: float = 0.0
    """How far out an approximate value may be."""
    is_unsure: bool = False
    """Whether other hands may empty the shoe first, or have done."""
    ten_chance: float = 0.0
    """For insurance, the chance that the dealer's second card is a ten."""
    is_even_money: bool = False
    bust_chance: float | None = None
    dealer_odds: tuple[float, ...] = ()
    """The chances that the dealer ends on 17, 18, 19, 20, 21 and bust."""

    @property
    def best(self) -> Move:
        """Return the most valuable move. Among equals, prefer staying or declining."""
        top = max(self.values.values())
        equals = [move for move, value in self.values.items() if top - value <= EQUAL_WITHIN]
        return next((move for move in equals if move in (Move.STAY, Move.DECLINE)), equals[0])

    def hedged(self, chance: float) -> float:
        """Keep a chance away from 0 and 1 if it rests on an estimate of a short shoe."""
        return min(max(chance, 1e-6), 1 - 1e-6) if self.is_unsure else chance
