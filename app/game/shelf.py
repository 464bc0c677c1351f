"""A browser's games: the running one, and those that were put away."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from types import MappingProxyType
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ..engine.cards import Card
from ..engine.players import Entrant
from .game import Game
from .invitation import Invitation, Visit
from .progress import Progress
from .records import Log, Record, finished_since

MOST_GAMES = 100


class Series(Struct, frozen=True):
    """A match and its rematches."""

    games: tuple[str, ...]
    entrants: tuple[Entrant, ...] = ()
    """As they stood when one of its games last left the table."""


class Shelf(Struct, frozen=True):
    """Holds only the ids of the games that were put away, so that they slow no move."""

    running: Game | None = None
    games: tuple[str, ...] = ()
    """Every game's id, oldest first."""
    series: tuple[Series, ...] = ()
    invitation: Invitation | None = None
    """To the running game, whichever that is."""
    visit: Visit | None = None
    """To another browser's table, in place of a running game."""

    @property
    def kept(self) -> tuple[str, ...]:
        """The games that were put away."""
        return tuple(id for id in self.games if not self.running or id != self.running.id)

    @property
    def oldest_to_forget(self) -> str | None:
        """The game that would be forgotten to make room for a new one."""
        return self.kept[0] if len(self.games) - len(self._unplayed()) >= MOST_GAMES else None

    def match_before(self, game_id: str) -> str | None:
        """The game before this one in its series, if that is still kept."""
        pairs = (pair for each in self.series for pair in pairwise(each.games))
        return next((earlier for earlier, later in pairs if later == game_id), None)

    def continuing(self, game: Game) -> "Update":
        """`game` is the running one, a step further."""
        return Update(replace(self, running=game), finished_since(self.running, game))

    def starting(self, game: Game) -> "Update":
        forgotten = (*self._unplayed(), *filter(None, [self.oldest_to_forget]))
        shelf = replace(self, games=(*self.games, game.id))
        return shelf._switching(game, forgotten)._replace(finished=finished_since(None, game))

    def starting_rematch(self, match: Game, stacked: Sequence[Card]) -> "Update":
        rematch = match.rematch(stacked)
        own = next((each for each in self.series if match.id in each.games), Series((match.id,)))
        others = (each for each in self.series if each is not own)
        longer = replace(own, games=(*own.games, rematch.id))
        return replace(self, series=(*others, longer)).starting(rematch)

    def resuming(self, game: Game) -> "Update":
        series = next((each for each in self._latest_series() if game.id in each.games), None)
        table = game.table.in_series(series.entrants) if series else game.table
        return self._switching(replace(game.renewed(), table=table))

    def visiting(self, visit: Visit) -> "Update":
        update = self._switching(None, self._unplayed())
        return update._replace(shelf=replace(update.shelf, visit=visit))

    def forgetting(self, game_id: str) -> "Update":
        goes_on = self.running if self.running and self.running.id != game_id else None
        return self._switching(goes_on and goes_on.renewed(), (game_id,))

    def _unplayed(self) -> tuple[str, ...]:
        return (self.running.id,) if self.running and self.running.table.is_untouched else ()

    def _latest_series(self) -> list[Series]:
        running = self.running
        return [
            replace(each, entrants=running.table.entrants)
            if running and running.id in each.games
            else each
            for each in self.series
        ]

    def _invitation_to(self, game: Game | None) -> Invitation | None:
        if not (self.invitation and self.running and game):
            return None
        is_same = game.id == self.running.id
        return self.invitation if is_same else self.invitation.following(self.running, game)

    def _switching(self, game: Game | None, forgotten: tuple[str, ...] = ()) -> "Update":
        def left_of(games: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(id for id in games if id not in forgotten)

        series = (replace(each, games=left_of(each.games)) for each in self._latest_series())
        shelf = Shelf(
            game,
            left_of(self.games),
            tuple(each for each in series if each.games),
            self._invitation_to(game),
            None if game else self.visit,
        )
        put_away = self.running if self.running and self.running.id in shelf.kept else None
        return Update(shelf, put_away=put_away)


class Update(NamedTuple):
    """One change to what a browser keeps, to be stored whole or not at all."""

    shelf: Shelf
    """A game that is no longer on it goes, with its history. Nothing else ever removes one."""
    finished: Mapping[Log, Record] = MappingProxyType({})
    """For the logs of the running game."""
    put_away: Game | None = None
    progress: Progress | None = None
