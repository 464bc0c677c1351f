"""The options that every table has."""

from typing import ClassVar

from msgspec import Struct

from .errors import check_range

DECKS = range(1, 9)
PENETRATION = range(91)
MATCH_LENGTHS = range(1, 101)
MAX_ROUNDS = 100_000


class Rules(Struct, frozen=True, kw_only=True):
    name: ClassVar[str]

    decks: int
    penetration: int
    """The percentage of a shoe that is played before it is replaced."""
    match: int | None = None
    """The length of a match, as the rule set counts it; None for a game with no end."""

    def check(self, seats: int) -> None:
        """Raise InvalidValueError unless `seats` players can play by these rules."""
        check_range("The number of decks", self.decks, DECKS)
        check_range("Penetration", self.penetration, PENETRATION)
        if self.match is not None:
            check_range("The length of a match", self.match, MATCH_LENGTHS)
