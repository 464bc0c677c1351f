"""What a store has to do. It deals in bytes and knows nothing of the game.

A session has one value and any number of named logs, which all expire together.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from datetime import timedelta
from types import MappingProxyType
from typing import NamedTuple, Protocol

TIMEOUT_SECONDS = 2.0


class StoreError(Exception):
    """The store is down, hung or full. The message holds no session id and no stored value."""


class Write(NamedTuple):
    """One save: all of it happens, or none."""

    expected: bytes | None
    """The value that was read; None if there was none."""
    value: bytes
    lifetime: timedelta
    appended: Mapping[str, bytes] = MappingProxyType({})
    removed: Collection[str] = ()
    """Logs to delete. Their names are never used again."""
    replaced: Mapping[str, bytes | None] = MappingProxyType({})
    """Logs of one entry, to be set, or with None deleted."""
    all_logs: Callable[[], Iterable[str]] = tuple
    """Every log that should live on, for a store that has to renew each."""


class Store(Protocol):
    """Every method raises StoreError, within seconds, when it cannot do its work."""

    def load(self, session_id: str) -> bytes | None: ...

    def save(self, session_id: str, write: Write) -> bool:
        """Save and return True, or return False if someone else has changed the value."""

    def read_log(self, session_id: str, log: str, positions: range) -> dict[int, bytes]:
        """Return the entries that exist at these positions, which count from 0."""

    def log_length(self, session_id: str, log: str) -> int:
        """Return one more than the last entry's position."""

    def log_names(self, session_id: str, prefix: str) -> list[str]: ...

    def check(self) -> None:
        """Make sure that a save would be accepted, without changing any session."""
