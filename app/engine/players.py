"""A person in a game, whatever their name or seat is at the moment."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from msgspec import Struct

from .events import DEALER
from .scores import Score


class Player(Struct, frozen=True):
    id: int
    """The same for the whole of one game. Rounds name their players by it."""
    name: str
    entrant: int
    """The same for the whole of a series: a match and all its rematches."""
    score: Score = Score()
    matches_won: int = 0
    """The matches won outright in the series."""
    has_played: bool = False
    """Whether they have been dealt a hand in this game."""
    is_computer: bool = False

    @property
    def is_out(self) -> bool:
        """Say whether they have nothing left to play a match with."""
        return False

    @property
    def is_dealer(self) -> bool:
        return self.id == DEALER

    @property
    def result(self) -> int:
        """Return what the player has won in play: rounds, or net chips."""
        return self.score.wins

    @property
    def standing(self) -> int:
        """Return the one number that says who is ahead."""
        return self.score.wins


class Entrant(Struct, frozen=True, array_like=True):
    """What a series remembers of a person."""

    number: int
    name: str
    matches_won: int = 0


PlayerT = TypeVar("PlayerT", bound=Player)


def at_the_top(standings: Mapping[int, int]) -> tuple[int, ...]:
    """Return the ids with the highest standing."""
    highest = max(standings.values(), default=0)
    return tuple(id for id, standing in standings.items() if standing == highest)


def standings_of(competitors: Iterable[Player], is_match: bool) -> dict[int, int]:
    """Return the standings by id. In a match, only those who have played count."""
    return {each.id: each.standing for each in competitors if each.has_played or not is_match}


def leaders(standings: Mapping[int, int]) -> tuple[int, ...]:
    """Return the ids of the leaders, or none while all are level."""
    top = at_the_top(standings)
    return top if len(top) < len(standings) else ()


def best_behind_the_dealer(
    players: Sequence[PlayerT], match_won_by: Sequence[int]
) -> tuple[PlayerT, ...]:
    if DEALER not in match_won_by:
        return ()
    top = at_the_top({player.id: player.standing for player in players if player.standing})
    return tuple(player for player in players if player.id in top)
