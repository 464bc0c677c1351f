"""What a store has to do. It deals in bytes and knows nothing of the game.

A session has one value and any number of named logs, which all expire together.
"""

from collections.abc import Collection, Mapping
from datetime import timedelta
from typing import NamedTuple, Protocol

TIMEOUT_SECONDS = 2.0


class StoreError(Exception):
    """The store is down, hung or full. The message holds no session id and no stored value."""


class Change(NamedTuple):
    """One save: all of it happens, or none."""

    expected: bytes | None
    """The value that was read; None if there was none."""
    value: bytes
    lifetime: timedelta
    appended: Mapping[str, bytes]
    removed: Collection[str] = ()
    """Logs to delete. Their names are never used again."""


class Store(Protocol):
    """Every method raises StoreError, within seconds, when it cannot do its work."""

    def load(self, session_id: str) -> bytes | None: ...

    def save(self, session_id: str, change: Change) -> bool:
        """False, and nothing changed, if the stored value is no longer the expected one."""

    def read_log(self, session_id: str, log: str, positions: range) -> dict[int, bytes]:
        """The entries that are there, by position from 0."""

    def check(self) -> None:
        """Make sure that a save would be accepted, without changing any session."""
