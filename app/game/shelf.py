"""A browser's games: the running one, and those that were put away."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from .game import Game
from .records import Log, Record, finished_since


class Shelf(Struct, frozen=True):
    running: Game | None = None
    games: dict[str, str | None] = {}
    """Every game's id, oldest first, with the token that it was put away under, if it was."""

    def continuing(self, game: Game) -> "Update":
        """`game` is the running one, a step further."""
        return Update(replace(self, running=game), finished_since(self.running, game))

    def starting(self, game: Game) -> "Update":
        """`game` is a new one, and takes the place of the running one."""
        forgotten = (self.running.id,) if self.running else ()
        games = {id: token for id, token in self.games.items() if id not in forgotten}
        shelf = Shelf(game, games | {game.id: None})
        return Update(shelf, finished_since(None, game), forgotten=forgotten)


class Update(NamedTuple):
    """One change to a browser's games, to be stored whole or not at all."""

    shelf: Shelf
    finished: Mapping[Log, Record] = MappingProxyType({})
    """For the logs of the running game."""
    forgotten: tuple[str, ...] = ()
    """The games whose histories go. Nothing else ever removes one."""
