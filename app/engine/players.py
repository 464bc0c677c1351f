"""A person in a game, whatever their name or seat is at the moment."""

from typing import TypeVar

from msgspec import Struct

from .scores import Score


class Player(Struct, frozen=True):
    id: int
    """Never changes. Rounds name their players by it."""
    name: str
    score: Score = Score()

    @property
    def standing(self) -> int:
        """The one number that says who is ahead."""
        return self.score.wins


PlayerT = TypeVar("PlayerT", bound=Player)
