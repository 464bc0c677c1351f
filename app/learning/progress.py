"""The learners in one browser. They are told apart by name, ignoring case and spaces."""

import secrets
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ..engine.names import as_read, default_name
from .practice import Learner

MOST_LEARNERS = 100


class TooManyLearnersError(Exception):
    """The browser already has the most learners that it may keep."""


class Learners(Struct, frozen=True):
    """The list of names. Each one's record is stored by itself, under its id."""

    names: dict[str, str] = {}
    """By id. Whoever practised last comes first."""
    is_partial: bool = False
    """Whether a record from a later release is missing from the list."""

    def id_of(self, name: str) -> str | None:
        wanted = as_read(name)
        return next((id for id, each in self.names.items() if as_read(each) == wanted), None)

    def likeliest(self, seated: Sequence[str]) -> str:
        """Return whoever practised last, by preference someone at the table."""
        here = set(map(as_read, seated))
        known = sorted(self.names.values(), key=lambda name: as_read(name) not in here)
        return next(iter(known or seated), default_name(0))

    def after_drill(self, learner: Learner) -> "ProgressUpdate":
        id = self._id_for(learner)
        return self._update({id: learner.name} | self.names, {id: learner})

    def after_move(self, learner: Learner) -> "ProgressUpdate":
        """Save a record without reordering, so that a friend's move does not change the learner."""
        id = self._id_for(learner)
        return self._update(self.names | {id: learner.name}, {id: learner})

    def rename(self, renamed: Mapping[str, Learner]) -> "ProgressUpdate":
        """Save these records, given by id, under their new names."""
        return self._update(self.names | {id: e.name for id, e in renamed.items()}, renamed)

    def forget(self, id: str) -> "ProgressUpdate":
        names = {other: name for other, name in self.names.items() if other != id}
        return self._update(names, {id: None})

    def _id_for(self, learner: Learner) -> str:
        id = self.id_of(learner.name)
        if id is None and len(self.names) >= MOST_LEARNERS:
            raise TooManyLearnersError
        return id or secrets.token_hex(6)

    def _update(
        self, names: dict[str, str], records: Mapping[str, Learner | None]
    ) -> "ProgressUpdate":
        return ProgressUpdate(replace(self, names=names), records)


class ProgressUpdate(NamedTuple):
    learners: Learners
    records: Mapping[str, Learner | None]
    """Those that have changed, by id. None removes one."""
