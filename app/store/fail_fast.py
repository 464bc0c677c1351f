"""Keeps a hung store from tying up every thread of a worker."""

import threading
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from .base import Store, StoreError, Write

P = ParamSpec("P")
T = TypeVar("T")


class FailFastStore:
    """After a failure, one request at a time tries the store and the others fail at once."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._failing = False
        self._trying = threading.Lock()

    def load(self, session_id: str) -> bytes | None:
        return self.call(self._store.load, session_id)

    def save(self, session_id: str, write: Write) -> bool:
        return self.call(self._store.save, session_id, write)

    def read_log(self, session_id: str, log: str, positions: range) -> dict[int, bytes]:
        return self.call(self._store.read_log, session_id, log, positions)

    def log_length(self, session_id: str, log: str) -> int:
        return self.call(self._store.log_length, session_id, log)

    def log_names(self, session_id: str, prefix: str) -> list[str]:
        return self.call(self._store.log_names, session_id, prefix)

    def check(self) -> None:
        self.call(self._store.check)

    def call(self, action: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run anything that depends on the store and raises StoreError when it fails."""
        is_retry = self._failing
        if is_retry and not self._trying.acquire(blocking=False):
            raise StoreError("the store has not recovered yet")
        try:
            result = action(*args, **kwargs)
        except StoreError:
            self._failing = True
            raise
        else:
            self._failing = False
            return result
        finally:
            if is_retry:
                self._trying.release()
