"""The list of a browser's games, and the series that they belong to."""

from collections.abc import Collection, Iterable
from itertools import chain, pairwise
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from ..engine.players import Entrant
from .bests import Bests, bests_at, by_person
from .game import Game

MOST_GAMES = 1000
MOST_RECORD_HOLDERS = 100


class TooManyGamesError(Exception):
    """The browser already has the most games that it may keep."""


class Series(Struct, frozen=True):
    """A match and its rematches."""

    games: tuple[str, ...]
    entrants: tuple[Entrant, ...] = ()
    """The people in the series, as of when one of its games was last put away."""


class SavedGames(Struct, frozen=True):
    """The list of games. It is stored apart from the session, so a long one slows no move."""

    last_played: dict[str, float] = {}
    """A Unix time by each game's id. The running game's is brought up to date by `note`."""
    series: tuple[Series, ...] = ()
    bests: dict[str, tuple[Bests, ...]] = {}
    """Each game's bests, by its id, so that showing the records reads no game."""
    forgotten_bests: tuple[Bests, ...] = ()
    """The forgotten games' bests, added up by person. Only the latest people are kept."""

    @property
    def ids(self) -> list[str]:
        """Return every game's id, the most recently played first."""
        return sorted(self.last_played, key=self.last_played.__getitem__)[::-1]

    def series_of(self, game_id: str) -> Series:
        return next((each for each in self.series if game_id in each.games), Series((game_id,)))

    def match_before(self, game_id: str) -> str | None:
        """Return the game before this one in its series, if that is still kept."""
        pairs = pairwise(self.series_of(game_id).games)
        return next((earlier for earlier, later in pairs if later == game_id), None)

    def records(self, but_for: str | None = None) -> dict[str, Bests]:
        """Return each person's bests over all games, or all but one, as `by_person` does."""
        return self._added_up(id for id in reversed(self.ids) if id != but_for)

    def with_bests_of(self, game: Game) -> Self:
        return replace(self, bests=self.bests | {game.id: bests_at(game.table)})

    def note(self, game: Game | None) -> Self:
        """Bring the list up to date with a game that has been played on."""
        if game is None:
            return self
        played = game.last_played or game.started
        series = (
            replace(each, entrants=game.table.entrants) if game.id in each.games else each
            for each in self.series
        )
        last_played = self.last_played | {game.id: played.timestamp() if played else 0}
        return replace(self.with_bests_of(game), last_played=last_played, series=tuple(series))

    def add(self, game: Game) -> Self:
        if len(self.last_played) >= MOST_GAMES:
            raise TooManyGamesError
        return self.note(game)

    def link(self, match: Game, rematch: Game) -> Self:
        """Put a rematch at the end of its match's series."""
        own = self.series_of(match.id)
        others = (each for each in self.series if each is not own)
        return replace(self, series=(*others, replace(own, games=(*own.games, rematch.id))))

    def without(self, ids: Collection[str]) -> Self:
        series = (
            replace(each, games=tuple(id for id in each.games if id not in ids))
            for each in self.series
        )
        return replace(
            self,
            bests={id: bests for id, bests in self.bests.items() if id not in ids},
            forgotten_bests=tuple(self._added_up(ids).values())[-MOST_RECORD_HOLDERS:],
            last_played={id: time for id, time in self.last_played.items() if id not in ids},
            series=tuple(each for each in series if each.games),
        )

    def _added_up(self, ids: Iterable[str]) -> dict[str, Bests]:
        """Return each person's bests over the forgotten games and these."""
        return by_person(chain(self.forgotten_bests, *(self.bests.get(id, ()) for id in ids)))
