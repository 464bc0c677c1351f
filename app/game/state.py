"""What is on a browser's table, and how games come to it and leave it."""

from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from ..engine.cards import Card
from ..learning.progress import ProgressUpdate
from .game import Game
from .invitation import GuestPass, Invitation
from .records import Log, Record, finished_since
from .saved_games import SavedGames


class BrowserState(Struct, frozen=True):
    running: Game | None = None
    invitation: Invitation | None = None
    """The open invitation. It follows the host from game to game."""
    guest_pass: GuestPass | None = field(default=None, name="visit")
    """Set while this browser is a guest at another's table. It then has no running game."""

    @property
    def has_guests(self) -> bool:
        return bool(self.invitation and self.invitation.guests)

    def guests_in(self, game: Game | None) -> list[str]:
        """Return the names under which guests play, or would if this game came to the table."""
        invitation = self._invitation_to(game) if game else self.invitation
        return invitation.guests_names(game) if invitation else []

    def play_on(self, game: Game) -> "Update":
        """Replace the running game with its next state, and log whatever has finished."""
        return Update(replace(self, running=game), finished_since(self.running, game))

    def start(self, game: Game, saved: SavedGames) -> "Update":
        """Put a new game on the table. Raises TooManyGamesError if there is no room."""
        unplayed = self._unplayed()
        update = self._switch_to(game, saved.without(unplayed).add(game), unplayed)
        return update._replace(finished=finished_since(None, game))

    def start_rematch(self, match: Game, stacked: Sequence[Card], saved: SavedGames) -> "Update":
        rematch = match.rematch(stacked)
        return self.start(rematch, saved.link(match, rematch))

    def resume(self, game: Game, saved: SavedGames) -> "Update":
        entrants = saved.series_of(game.id).entrants
        table = game.table.in_series(entrants) if entrants else game.table
        return self._switch_to(replace(game.renewed(), table=table), saved)

    def visit(self, guest_pass: GuestPass, saved: SavedGames) -> "Update":
        update = self._switch_to(None, saved, self._unplayed())
        return update._replace(state=replace(update.state, guest_pass=guest_pass))

    def open_lobby(self, invitation: Invitation, saved: SavedGames) -> "Update":
        """Put the running game away. Any guests come along."""
        update = self._switch_to(None, saved, self._unplayed())
        invitation = invitation.as_lobby(self.running) if self.running else invitation
        return update._replace(state=BrowserState(invitation=invitation))

    def forget(self, ids: Collection[str], saved: SavedGames) -> "Update":
        goes_on = self.running if self.running and self.running.id not in ids else None
        update = self._switch_to(goes_on and goes_on.renewed(), saved, ids)
        return update if self.running else update._replace(state=self)  # a lobby stays open

    def _unplayed(self) -> tuple[str, ...]:
        return (self.running.id,) if self.running and self.running.table.is_untouched else ()

    def _invitation_to(self, game: Game | None) -> Invitation | None:
        if self.invitation is None or (game and self.running and game.id == self.running.id):
            return self.invitation
        return self.invitation.follow(self.running, game) if game else None

    def _switch_to(
        self, game: Game | None, saved: SavedGames, forgotten: Collection[str] = ()
    ) -> "Update":
        state = BrowserState(game, self._invitation_to(game), None if game else self.guest_pass)
        games = [each for each in (self.running, game) if each and each.id not in forgotten]
        return Update(state, saved=saved.without(forgotten), games=games, forgotten=forgotten)


class Update(NamedTuple):
    """One change to what a browser keeps, to be stored whole or not at all."""

    state: BrowserState
    finished: Mapping[Log, Record] = MappingProxyType({})
    """The records to add to the running game's logs."""
    saved: SavedGames | None = None
    games: Sequence[Game] = ()
    """The games to store because they come to the table or leave it."""
    forgotten: Collection[str] = ()
    """The ids of games to delete, with their histories. Nothing else ever removes one."""
    progress: ProgressUpdate | None = None
