"""A browser's games: the running one, and those that were put away."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from .game import Game
from .records import Log, Record, finished_since

MOST_GAMES = 100


class Shelf(Struct, frozen=True):
    """Holds only the ids of the games that were put away, so that they slow no move."""

    running: Game | None = None
    games: dict[str, str | None] = {}
    """Every game's id, oldest first, with the token that it was put away under, if it was."""

    @property
    def next_to_go(self) -> str | None:
        """The game that would be forgotten to make room for a new one."""
        if len(self.games) - len(self._unplayed()) < MOST_GAMES:
            return None
        return next(game_id for game_id, token in self.games.items() if token)

    def continuing(self, game: Game) -> "Update":
        """`game` is the running one, a step further."""
        return Update(replace(self, running=game), finished_since(self.running, game))

    def starting(self, game: Game) -> "Update":
        forgotten = (*self._unplayed(), *filter(None, [self.next_to_go]))
        return self._switching(game, forgotten)._replace(finished=finished_since(None, game))

    def resuming(self, game: Game) -> "Update":
        return self._switching(game.renewed())

    def forgetting(self, game_id: str) -> "Update":
        goes_on = self.running if self.running and self.running.id != game_id else None
        return self._switching(goes_on and goes_on.renewed(), (game_id,))

    def _unplayed(self) -> tuple[str, ...]:
        return (self.running.id,) if self.running and self.running.table.is_untouched else ()

    def _switching(self, game: Game | None, forgotten: tuple[str, ...] = ()) -> "Update":
        games = dict(self.games)
        if self.running:
            games[self.running.id] = self.running.token
        if game:
            games[game.id] = None
        for game_id in forgotten:
            del games[game_id]
        return Update(
            Shelf(game, games),
            put_away=self.running if self.running and games.get(self.running.id) else None,
            taken_out=tuple(t for id, t in self.games.items() if t and games.get(id) != t),
            forgotten=forgotten,
        )


class Update(NamedTuple):
    """One change to a browser's games, to be stored whole or not at all."""

    shelf: Shelf
    finished: Mapping[Log, Record] = MappingProxyType({})
    """For the logs of the running game."""
    put_away: Game | None = None
    taken_out: tuple[str, ...] = ()
    """The tokens of games that are no longer put away."""
    forgotten: tuple[str, ...] = ()
    """The games whose histories go. Nothing else ever removes one."""
