"""A person in a game, whatever their name or seat is at the moment."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec import Struct

from .events import DEALER
from .scores import Score


class Player(Struct, frozen=True):
    id: int
    """Never changes. Rounds name their players by it."""
    name: str
    score: Score = Score()
    matches_won: int = 0
    """Outright, in this game and in those of which it is a rematch."""

    @property
    def is_dealer(self) -> bool:
        return self.id == DEALER

    @property
    def standing(self) -> int:
        """The one number that says who is ahead."""
        return self.score.wins


PlayerT = TypeVar("PlayerT", bound=Player)


def at_the_top(standings: Mapping[int, int]) -> tuple[int, ...]:
    """The ids with the highest standing."""
    highest = max(standings.values())
    return tuple(id for id, standing in standings.items() if standing == highest)


def leaders(standings: Mapping[int, int]) -> tuple[int, ...]:
    """Nobody leads while all are level."""
    top = at_the_top(standings)
    return top if len(top) < len(standings) else ()
