"""What each browser keeps, found by its owner's id. Nothing here knows of a request."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from datetime import timedelta
from types import MappingProxyType
from typing import Any, NamedTuple

from msgspec.structs import replace

from ..game.game import Game
from ..game.progress import Progress
from ..game.records import Log
from ..game.shelf import Shelf, Update
from . import codes
from .base import Change, Store
from .format import Contents, NewerFormatError, UnreadableError, decode, encode
from .history import History, log_name
from .migrations.origin import Origin

_KEPT_GAME = "game-"
_PRACTICE = "practice"
SET_ASIDE = "damaged"
"""The log for a session's bytes that could not be read."""

_log = logging.getLogger(__name__)


class ConflictError(Exception):
    """What a request was about has changed or gone since it was seen."""


class Snapshot(NamedTuple):
    """A browser's session as it was read, and the way to all that is stored beside it."""

    store: Store
    owner: str
    raw: bytes | None = None
    """None if nothing is stored."""
    contents: Contents = Contents()
    is_damaged: bool = False
    """`raw` cannot be read, so `contents` has only the games that were put away."""

    @property
    def shelf(self) -> Shelf:
        return self.contents.shelf

    def game(self, game_id: str) -> Game:
        """Running or put away. Raises UnreadableError, or ConflictError if it has gone."""
        if self.shelf.running and self.shelf.running.id == game_id:
            return self.shelf.running
        if game_id not in self.shelf.games:
            raise ConflictError
        game: Game | None = self._read(_kept_name(self.contents, game_id), "game")
        if game is None and self.store.load(self.owner) != self.raw:
            raise ConflictError
        if game is None:
            raise UnreadableError("a game that was put away is missing")
        return game

    def history(self, game: Game) -> History:
        return History(self.store, self.owner, game, lambda: self._make_sure_of(game.id))

    def progress(self) -> Progress:
        """Raises UnreadableError."""
        stored = self.contents.old_progress or self._read(_PRACTICE, "practice") or Progress()
        return stored.with_old_mistakes(self.shelf.running)

    def _read(self, name: str, kind: str) -> Any:
        entries = self.store.read_log(self.owner, name, range(1)) if self.raw is not None else {}
        return decode(entries[0], Origin(kind)) if entries else None

    def _make_sure_of(self, game_id: str) -> None:
        if game_id not in _load(self.store, self.owner).shelf.games:
            raise ConflictError("The game was forgotten while its history was being read.")


class Repository:
    def __init__(self, store: Store, lifetime: Callable[[], timedelta]) -> None:
        self.store = store
        self._lifetime = lifetime

    def load(self, owner: str) -> Snapshot:
        """Raises NewerFormatError, or like everything here StoreError."""
        return _load(self.store, owner)

    def update(
        self,
        snapshot: Snapshot,
        step: Callable[[Snapshot], Update],
        values: Mapping[str, str | None] = MappingProxyType({}),
    ) -> Snapshot:
        """Store what `step` makes of the snapshot, and set `values`, or with None remove them.

        If another save comes first, `step` is asked again about that one. It raises to refuse.
        """
        while True:
            update = _keeping_old_mistakes(snapshot, step(snapshot))
            contents = _contents_after(snapshot.contents, update, values)
            change = _change(snapshot, update, contents, self._lifetime())
            if (old := snapshot.shelf.invitation) and (new := update.shelf.invitation):
                codes.renew_if_due(self.store, snapshot.owner, old, new)
            if self.store.save(snapshot.owner, change):
                return Snapshot(self.store, snapshot.owner, change.value, contents)
            snapshot = self.load(snapshot.owner)
            if snapshot.raw is None:  # it has just expired
                raise ConflictError


def _load(store: Store, owner: str) -> Snapshot:
    raw = store.load(owner)
    if raw is None:
        return Snapshot(store, owner)
    try:
        contents: Contents = decode(raw, Origin("contents"))
    except NewerFormatError:
        raise
    except UnreadableError as error:
        _log.warning("A session cannot be read: %s", error)
        return _salvaged(Snapshot(store, owner, raw, is_damaged=True))
    if contents.shelf.invitation and contents.shelf.invitation.has_lapsed:
        contents = replace(contents, shelf=replace(contents.shelf, invitation=None))
    return Snapshot(store, owner, raw, contents)


def _salvaged(damaged: Snapshot) -> Snapshot:
    """Makes the list of games again from those that were put away."""
    found = []
    for name in damaged.store.log_names(damaged.owner, _KEPT_GAME):
        try:
            game = damaged._read(name, "game")
        except UnreadableError:
            game = None
        filed_as = name.removeprefix(_KEPT_GAME)
        started = game.started.timestamp() if game and game.started else 0
        found.append((started, game.id if game else filed_as, filed_as))
    names = {game_id: filed_as for _, game_id, filed_as in sorted(found)}
    old_names = {game_id: name for game_id, name in names.items() if name != game_id}
    return damaged._replace(contents=Contents(Shelf(games=tuple(names)), old_names=old_names))


def _keeping_old_mistakes(snapshot: Snapshot, update: Update) -> Update:
    if update.put_away and update.put_away.has_old_mistakes:
        with suppress(UnreadableError):  # they are then taken over when the game comes back
            return update._replace(progress=snapshot.progress())
    return update


def _contents_after(old: Contents, update: Update, values: Mapping[str, str | None]) -> Contents:
    kept = set(update.shelf.kept)
    return Contents(
        update.shelf,
        {key: text for key, text in {**old.values, **values}.items() if text is not None},
        old.saves + 1,
        {id: name for id, name in old.old_names.items() if id in kept},
        None if update.progress else old.old_progress,
    )


def _change(old: Snapshot, update: Update, new: Contents, lifetime: timedelta) -> Change:
    appended: dict[str, bytes] = {}
    if game := new.shelf.running:
        appended = {log_name(game.id, log): encode(made) for log, made in update.finished.items()}
    if old.is_damaged and old.raw is not None:
        appended[SET_ASIDE] = old.raw
    taken_out = set(old.shelf.kept).difference(new.shelf.kept)
    replaced: dict[str, bytes | None] = {_kept_name(old.contents, id): None for id in taken_out}
    if update.put_away:
        replaced[_kept_name(new, update.put_away.id)] = encode(update.put_away)
    if update.progress:
        replaced[_PRACTICE] = encode(update.progress)
    forgotten = set(old.shelf.games).difference(new.shelf.games)
    removed = [log_name(game_id, log) for game_id in forgotten for log in Log]
    return Change(old.raw, encode(new), lifetime, appended, removed, replaced, lambda: _logs(new))


def _logs(contents: Contents) -> Iterator[str]:
    yield from (_PRACTICE, SET_ASIDE)
    yield from (_kept_name(contents, game_id) for game_id in contents.shelf.kept)
    yield from (log_name(game_id, log) for game_id in contents.shelf.games for log in Log)


def _kept_name(contents: Contents, game_id: str) -> str:
    return _KEPT_GAME + contents.old_names.get(game_id, game_id)
