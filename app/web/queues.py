"""Heavy work takes turns within a worker, so that the tables keep their share of it."""

import threading
from collections.abc import Generator, Iterator
from contextlib import contextmanager

from werkzeug.exceptions import TooManyRequests

LONG_EXPORT_ROUNDS = 1000
_SECONDS_TO_WAIT = 10
# A long export holds a thread for as long as its reader stalls, so they may not have them all.
_long_exports = threading.BoundedSemaphore(2)
_making_a_chunk = threading.Lock()
CHARTS = threading.Lock()
DRILLS = threading.Lock()
CODES = threading.Lock()


@contextmanager
def waiting_in(queue: "threading.Lock") -> Iterator[None]:
    if not queue.acquire(timeout=_SECONDS_TO_WAIT):
        raise TooManyRequests(retry_after=_SECONDS_TO_WAIT)
    try:
        yield
    finally:
        queue.release()


def one_at_a_time(chunks: Iterator[bytes]) -> Generator[bytes, None, None]:
    """Exports take turns, so that all of them together slow the tables no more than one does."""
    while True:
        with _making_a_chunk:
            chunk = next(chunks, None)
        if chunk is None:
            return
        yield chunk


def as_long_export(chunks: Iterator[bytes]) -> Generator[bytes, None, None]:
    """The chunks, if this worker has room for one more long export when the first is asked for."""
    if not _long_exports.acquire(blocking=False):
        raise TooManyRequests(retry_after=10)
    try:
        yield from chunks
    finally:
        _long_exports.release()
