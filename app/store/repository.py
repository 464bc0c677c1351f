"""Saving what a browser keeps, in one step. Nothing here knows of a request."""

from collections.abc import Callable, Iterator, Mapping
from datetime import timedelta
from types import MappingProxyType

from ..game.records import Log
from ..game.state import Update
from . import codes
from .base import Store, Write
from .format import Contents, encode
from .history import log_name
from .stored_session import GAME, GAMES, LEARNER, LEARNERS, ConflictError, StoredSession, load

SET_ASIDE = "damaged"
"""The log for a session's bytes that could not be read."""


class Repository:
    def __init__(self, store: Store, lifetime: Callable[[], timedelta]) -> None:
        self.store = store
        self._lifetime = lifetime

    def load(self, owner: str) -> StoredSession:
        return load(self.store, owner)

    def update(
        self,
        stored: StoredSession,
        step: Callable[[StoredSession], Update],
        values: Mapping[str, str | None] = MappingProxyType({}),
    ) -> StoredSession:
        """Save the update that `step` returns, along with the session's `values`.

        A value of None is removed. If another request saves first, the session is read again and
        `step` is called again. `step` raises to refuse.
        """
        while True:
            update, old = step(stored), stored.contents
            kept = {key: text for key, text in {**old.values, **values}.items() if text is not None}
            contents = Contents(update.state, kept, old.saves + 1)
            write = _write(stored, update, contents, self._lifetime())
            if old.state.invitation and update.state.invitation:
                codes.renew_if_due(
                    self.store, stored.owner, old.state.invitation, update.state.invitation
                )
            if self.store.save(stored.owner, write):
                return StoredSession(self.store, stored.owner, write.value, contents)
            stored = self.load(stored.owner)
            if stored.raw is None:  # it has just expired
                raise ConflictError


def _write(old: StoredSession, update: Update, new: Contents, lifetime: timedelta) -> Write:
    appended: dict[str, bytes] = {}
    if game := new.state.running:
        appended = {log_name(game.id, log): encode(made) for log, made in update.finished.items()}
    if old.problem and old.raw is not None:
        appended[SET_ASIDE] = old.raw
    removed = [log_name(game_id, log) for game_id in update.forgotten for log in Log]
    replaced = {**old.upgraded, **dict(_values(update))}
    return Write(
        old.raw, encode(new), lifetime, appended, removed, replaced, lambda: _names(old, update)
    )


def _values(update: Update) -> Iterator[tuple[str, bytes | None]]:
    yield from ((GAME + game.id, encode(game)) for game in update.games)
    # If the session is ever damaged, this copy lets the game and its history be recovered.
    if update.finished and (running := update.state.running):
        yield GAME + running.id, encode(running)
    yield from ((GAME + game_id, None) for game_id in update.forgotten)
    if update.saved:
        yield GAMES, encode(update.saved)
    if update.progress:
        yield LEARNERS, encode(update.progress.learners)
        for learner_id, record in update.progress.records.items():
            yield LEARNER + learner_id, encode(record) if record else None


def _names(old: StoredSession, update: Update) -> Iterator[str]:
    """Yield the name of everything that is to live on beside the session."""
    yield from (GAMES, LEARNERS, SET_ASIDE)
    yield from (LEARNER + learner_id for learner_id in old.learners().names)
    for game_id in (update.saved or old.saved_games()).last_played:
        yield GAME + game_id
        yield from (log_name(game_id, log) for log in Log)
