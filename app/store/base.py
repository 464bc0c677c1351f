"""What a store has to do. It deals in bytes and knows nothing of the game."""

from collections.abc import Mapping
from datetime import timedelta
from typing import NamedTuple, Protocol

from .records import Log

TIMEOUT_SECONDS = 2.0


class StoreError(Exception):
    """The store is down, hung or full. The message holds no session id and no stored value."""


class Change(NamedTuple):
    """One save: all of it happens, or none."""

    expected: bytes | None
    """The value that was read; None if there was none."""
    value: bytes
    lifetime: timedelta
    appended: Mapping[Log, bytes]
    clear_logs: bool


class Store(Protocol):
    """Every method raises StoreError, within seconds, when it cannot do its work."""

    def load(self, table_id: str) -> bytes | None: ...

    def save(self, table_id: str, change: Change) -> bool:
        """False, and nothing changed, if the stored value is no longer the expected one."""

    def read_log(self, table_id: str, log: Log, positions: range) -> list[bytes]:
        """The entries at `positions`, which count from 0."""

    def check(self) -> None:
        """Make sure that a save would be accepted, without changing anything."""
