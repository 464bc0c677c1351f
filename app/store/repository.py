"""Saving what a browser keeps, in one step. Nothing here knows of a request."""

from collections.abc import Callable, Iterator, Mapping
from datetime import timedelta
from types import MappingProxyType

from ..game.records import Log
from ..game.shelf import Update
from . import codes
from .base import Change, Store
from .format import Contents, encode
from .history import log_name
from .snapshot import GAME, GAMES, LEARNER, LEARNERS, ConflictError, Snapshot, load

SET_ASIDE = "damaged"
"""The log for a session's bytes that could not be read."""


class Repository:
    def __init__(self, store: Store, lifetime: Callable[[], timedelta]) -> None:
        self.store = store
        self._lifetime = lifetime

    def load(self, owner: str) -> Snapshot:
        return load(self.store, owner)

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
            update, old = step(snapshot), snapshot.contents
            kept = {key: text for key, text in {**old.values, **values}.items() if text is not None}
            contents = Contents(update.shelf, kept, old.saves + 1)
            change = _change(snapshot, update, contents, self._lifetime())
            if old.shelf.invitation and update.shelf.invitation:
                codes.renew_if_due(
                    self.store, snapshot.owner, old.shelf.invitation, update.shelf.invitation
                )
            if self.store.save(snapshot.owner, change):
                return Snapshot(self.store, snapshot.owner, change.value, contents)
            snapshot = self.load(snapshot.owner)
            if snapshot.raw is None:  # it has just expired
                raise ConflictError


def _change(old: Snapshot, update: Update, new: Contents, lifetime: timedelta) -> Change:
    appended: dict[str, bytes] = {}
    if game := new.shelf.running:
        appended = {log_name(game.id, log): encode(made) for log, made in update.finished.items()}
    if old.problem and old.raw is not None:
        appended[SET_ASIDE] = old.raw
    removed = [log_name(game_id, log) for game_id in update.forgotten for log in Log]
    replaced = {**old.upgraded, **dict(_values(update))}
    return Change(
        old.raw, encode(new), lifetime, appended, removed, replaced, lambda: _names(old, update)
    )


def _values(update: Update) -> Iterator[tuple[str, bytes | None]]:
    yield from ((GAME + game.id, encode(game)) for game in update.games)
    # This copy of the running game is the way to its history if the session is damaged.
    if update.finished and (running := update.shelf.running):
        yield GAME + running.id, encode(running)
    yield from ((GAME + game_id, None) for game_id in update.forgotten)
    if update.saved:
        yield GAMES, encode(update.saved)
    if update.progress:
        yield LEARNERS, encode(update.progress.learners)
        for learner_id, record in update.progress.records.items():
            yield LEARNER + learner_id, encode(record) if record else None


def _names(old: Snapshot, update: Update) -> Iterator[str]:
    """Yield the name of everything that is to live on beside the session."""
    yield from (GAMES, LEARNERS, SET_ASIDE)
    yield from (LEARNER + learner_id for learner_id in old.learners().names)
    for game_id in (update.saved or old.saved_games()).last_played:
        yield GAME + game_id
        yield from (log_name(game_id, log) for log in Log)
