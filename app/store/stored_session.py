"""Reading what one browser keeps: its session, and the values that are stored beside it."""

import logging
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from ..game.game import Game
from ..game.saved_games import SavedGames
from ..game.state import BrowserState
from ..learning.practice import Learner
from ..learning.progress import Learners
from .base import Store
from .format import Contents, NewerFormatError, UnreadableError, as_json, decode, encode, is_current
from .history import History
from .migrations import upgrade_values
from .migrations.origin import Origin

GAMES = "games"
GAME = "game-"
LEARNERS = "learners"
LEARNER = "learner-"

_EMPTY = Contents()
_log = logging.getLogger(__name__)


class ConflictError(Exception):
    """The request is out of date: what it refers to has changed or gone."""


@dataclass(frozen=True)
class StoredSession:
    """A browser's session as it was read. The methods read the values beside it."""

    store: Store
    owner: str
    raw: bytes | None = None
    """None if nothing is stored."""
    contents: Contents = _EMPTY
    problem: UnreadableError | None = None
    """Why `raw` cannot be read, if it cannot. `contents` is then empty."""

    @cached_property
    def upgraded(self) -> dict[str, bytes | None]:
        """Return the values that an older session needs beside it. The next save stores them."""
        if self.raw is None:
            return {LEARNERS: encode(Learners())}
        is_up_to_date = self.value(GAMES) if self.problem else is_current(self.raw)
        if is_up_to_date:
            return {}
        session = None if self.problem else as_json(self.raw, Origin("contents"))
        made = upgrade_values(session, self)
        return {name: encode(v) if isinstance(v, dict) else v for name, v in made.items()}

    @property
    def state(self) -> BrowserState:
        return self.contents.state

    def saved_games(self) -> SavedGames:
        """Return the list of games. If that is lost, it is made again from the games."""
        saved: SavedGames | None = self._read_or_none(GAMES, "games")
        if saved is None:
            saved = SavedGames(dict.fromkeys(self._ids(GAME), 0))
            for game_id in saved.ids:
                saved = saved.note(self._read_or_none(GAME + game_id, "game"))
        for game_id in saved.last_played.keys() - saved.bests.keys():
            if game := self._read_or_none(GAME + game_id, "game"):
                saved = saved.with_bests_of(game)
        return saved.note(self.state.running)

    def game(self, game_id: str) -> Game:
        """Return a listed game. Raises UnreadableError, or ConflictError if it has just gone."""
        if self.state.running and self.state.running.id == game_id:
            return self.state.running
        game: Game | None = self._read(GAME + game_id, "game")
        if game is None:
            self._check_still_kept(game_id)
            raise UnreadableError("a game that was put away is missing")
        return game

    def history(self, game: Game) -> History:
        return History(self.store, self.owner, game, lambda: self._check_still_kept(game.id))

    def learners(self) -> Learners:
        """Return the list of learners. If that is lost, it is made again from their records."""
        learners: Learners | None = self._read_or_none(LEARNERS, "learners")
        if learners and not learners.is_partial:
            return learners
        names, is_partial = dict(learners.names) if learners else {}, False
        for learner_id in self._ids(LEARNER):
            try:
                names[learner_id] = self.learner(learner_id).name
            except UnreadableError as error:
                is_partial |= isinstance(error, NewerFormatError)
        return Learners(names, is_partial)

    def learner(self, learner_id: str) -> Learner:
        """Return a listed learner's record. Raises UnreadableError."""
        learner: Learner | None = self._read(LEARNER + learner_id, "learner")
        if learner is None:
            raise UnreadableError("a learner's record is missing")
        return learner

    def names(self, prefix: str) -> list[str]:
        return self.store.log_names(self.owner, prefix) if self.raw is not None else []

    def value(self, name: str) -> bytes | None:
        if self.raw is None:
            return None
        return self.store.read_log(self.owner, name, range(1)).get(0)

    def json(self, name: str, kind: str) -> Any:
        """Return a value as a migration needs it, or None if it cannot be read."""
        stored = self.value(name)
        with suppress(UnreadableError):
            return stored and as_json(stored, Origin(kind))
        return None

    def _ids(self, prefix: str) -> list[str]:
        return sorted(name.removeprefix(prefix) for name in self.names(prefix))

    def _read(self, name: str, kind: str) -> Any:
        stored = self.upgraded[name] if name in self.upgraded else self.value(name)
        return None if stored is None else decode(stored, Origin(kind))

    def _read_or_none(self, name: str, kind: str) -> Any:
        with suppress(UnreadableError):
            return self._read(name, kind)
        return None

    def _check_still_kept(self, game_id: str) -> None:
        if game_id not in load(self.store, self.owner).saved_games().last_played:
            raise ConflictError("The game was forgotten while it was being read.")


def load(store: Store, owner: str) -> StoredSession:
    """Read a session. A damaged one comes back with a `problem`; only StoreError is raised."""
    raw = store.load(owner)
    if raw is None:
        return StoredSession(store, owner)
    try:
        contents: Contents = decode(raw, Origin("contents"))
    except UnreadableError as error:
        _log.warning("A session cannot be read: %s", error)
        return StoredSession(store, owner, raw, problem=error)
    if contents.state.invitation and contents.state.invitation.has_lapsed:
        contents = replace(contents, state=replace(contents.state, invitation=None))
    return StoredSession(store, owner, raw, contents)
