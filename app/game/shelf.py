"""What is on a browser's table, and how games come to it and leave it."""

from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ..engine.cards import Card
from .game import Game
from .invitation import Invitation, Visit
from .progress import ProgressUpdate
from .records import Log, Record, finished_since
from .saved_games import SavedGames


class Shelf(Struct, frozen=True):
    running: Game | None = None
    invitation: Invitation | None = None
    """To the running game, whichever that is."""
    visit: Visit | None = None
    """To another browser's table, in place of a running game."""

    def continuing(self, game: Game) -> "Update":
        """`game` is the running one, a step further."""
        return Update(replace(self, running=game), finished_since(self.running, game))

    def starting(self, game: Game, saved: SavedGames) -> "Update":
        """Raises TooManyGamesError."""
        unplayed = self._unplayed()
        update = self._switching(game, saved.without(unplayed).adding(game), unplayed)
        return update._replace(finished=finished_since(None, game))

    def starting_rematch(self, match: Game, stacked: Sequence[Card], saved: SavedGames) -> "Update":
        rematch = match.rematch(stacked)
        return self.starting(rematch, saved.linking(match, rematch))

    def resuming(self, game: Game, saved: SavedGames) -> "Update":
        entrants = saved.series_of(game.id).entrants
        table = game.table.in_series(entrants) if entrants else game.table
        return self._switching(replace(game.renewed(), table=table), saved)

    def visiting(self, visit: Visit, saved: SavedGames) -> "Update":
        update = self._switching(None, saved, self._unplayed())
        return update._replace(shelf=replace(update.shelf, visit=visit))

    def forgetting(self, ids: Collection[str], saved: SavedGames) -> "Update":
        goes_on = self.running if self.running and self.running.id not in ids else None
        return self._switching(goes_on and goes_on.renewed(), saved, ids)

    def _unplayed(self) -> tuple[str, ...]:
        return (self.running.id,) if self.running and self.running.table.is_untouched else ()

    def _invitation_to(self, game: Game | None) -> Invitation | None:
        if not (self.invitation and self.running and game):
            return None
        is_same = game.id == self.running.id
        return self.invitation if is_same else self.invitation.following(self.running, game)

    def _switching(
        self, game: Game | None, saved: SavedGames, forgotten: Collection[str] = ()
    ) -> "Update":
        shelf = Shelf(game, self._invitation_to(game), None if game else self.visit)
        games = [each for each in (self.running, game) if each and each.id not in forgotten]
        return Update(shelf, saved=saved.without(forgotten), games=games, forgotten=forgotten)


class Update(NamedTuple):
    """One change to what a browser keeps, to be stored whole or not at all."""

    shelf: Shelf
    finished: Mapping[Log, Record] = MappingProxyType({})
    """For the logs of the running game."""
    saved: SavedGames | None = None
    games: Sequence[Game] = ()
    """Those that come to the table or leave it."""
    forgotten: Collection[str] = ()
    """These games go, with their histories. Nothing else ever removes one."""
    progress: ProgressUpdate | None = None
