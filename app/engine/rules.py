"""The options that every table has."""

from typing import ClassVar

from msgspec import Struct

from .errors import check_range

DECKS = range(1, 9)
PENETRATION = range(91)
MAX_ROUNDS = 100_000


class Rules(Struct, frozen=True, kw_only=True):
    name: ClassVar[str]

    decks: int
    penetration: int
    """The percentage of a shoe that is played before it is replaced."""

    def check(self, seats: int) -> None:
        """Raise InvalidValueError unless `seats` players can play by these rules."""
        check_range("The number of decks", self.decks, DECKS)
        check_range("Penetration", self.penetration, PENETRATION)
