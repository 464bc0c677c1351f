"""All that a player can know. Pages, the terminal and the coach are given this, never a table."""

from typing import Generic, TypeVar

from msgspec import Struct

from .errors import Refusal
from .events import Move
from .round import HandT, Round
from .rules import Rules
from .scores import Score

RulesT = TypeVar("RulesT", bound=Rules)


class ShoeView(Struct, frozen=True):
    fingerprint: str
    size: int
    remaining: int
    stacked: bool
    finished: bool
    ran_dry: bool
    unseen: tuple[int, ...]
    """Aces, twos, ... tens that nobody has seen: the shoe's and the hole card."""
    discards: tuple[int, ...]
    """The same count of the cards that would come back if the shoe ran dry."""


class View(Struct, Generic[RulesT, HandT], frozen=True):
    rules: RulesT
    names: tuple[str, ...]
    round: Round[HandT]
    scores: tuple[Score, ...]
    shoe: ShoeView
    moves: tuple[Move, ...]
    deal_refusal: Refusal | None
    can_shuffle: bool

    @property
    def can_deal(self) -> bool:
        return self.deal_refusal is None
