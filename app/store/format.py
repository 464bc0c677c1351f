"""Stored values as versioned, checksummed JSON. docs/interface.md describes the format."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from msgspec import Raw, Struct

from ..game.game import Game
from ..game.progress import Progress
from ..game.records import Log, Record, RoundRecord, ShoeRecord, Standings
from ..game.shelf import Shelf
from .migrations import FORMAT, upgrade
from .migrations.origin import Origin

# What damaged bytes raise on their way through a decoder or a migration.
_DAMAGE = (msgspec.DecodeError, ValueError, LookupError, TypeError, AttributeError)


class UnreadableError(Exception):
    """A stored value is damaged."""


class NewerFormatError(UnreadableError):
    """A stored value was written by a later release."""


class Contents(Struct, frozen=True):
    """A session's value."""

    shelf: Shelf = Shelf()
    values: dict[str, str] = {}
    """What `flask.session` holds, each as Flask's tagged JSON."""
    saves: int = 0
    """Makes each save's value new, so that comparing it guards all that is stored beside it."""
    old_names: dict[str, str] = {}
    """For a game that format 2 put away, the token that it lies under in place of its id."""
    old_progress: Progress | None = None
    """Format 2 kept practice here. It moves out with the next answer."""


class CodeEntry(Struct, frozen=True):
    """What an invitation's code leads to."""

    host: str


class _Envelope(Struct, omit_defaults=True):
    format: int
    crc32: int | None = None
    """Catches damage that still parses. Format 1's records have none."""
    body: Raw = Raw()
    sitting: Raw = Raw()
    record: Raw = Raw()
    """With `sitting`, format 1's names for the body."""


STORED_TYPES: dict[str, type] = {
    "contents": Contents,
    "code": CodeEntry,
    "game": Game,
    "practice": Progress,
    Log.ROUNDS: RoundRecord,
    Log.SHOES: ShoeRecord,
    Log.STANDINGS: Standings,
}
# Built at once, so that a type that cannot be stored fails at start-up, and not as "damage".
_DECODERS: dict[str, Any] = {
    kind: msgspec.json.Decoder(type) for kind, type in STORED_TYPES.items()
}


def encode(value: Contents | CodeEntry | Game | Progress | Record) -> bytes:
    body = msgspec.json.encode(value)
    return msgspec.json.encode(_Envelope(FORMAT, zlib.crc32(body), Raw(body)))


def decode(stored: bytes, origin: Origin) -> Any:
    """A value of any released format, as today's struct for its kind."""
    with _as_unreadable():
        format, body = _unwrap(stored)
        if format < FORMAT:
            body = msgspec.json.encode(upgrade(msgspec.json.decode(body), format, origin))
        return _DECODERS[origin.kind].decode(body)


def verify(stored: bytes) -> None:
    """Raises UnreadableError unless any stored value or log entry matches its checksum."""
    with _as_unreadable():
        _unwrap(stored)


def _unwrap(stored: bytes) -> tuple[int, bytes]:
    envelope = msgspec.json.decode(stored, type=_Envelope)
    if envelope.format > FORMAT:
        raise NewerFormatError(f"format {envelope.format}")
    if envelope.format == 1 and envelope.record:
        return 1, bytes(envelope.record)
    body = bytes(envelope.sitting if envelope.format == 1 else envelope.body)
    if envelope.format < 1 or envelope.crc32 != zlib.crc32(body):
        raise UnreadableError("wrong format or checksum")
    return envelope.format, body


@contextmanager
def _as_unreadable() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise UnreadableError(f"{type(error).__name__}: {error}") from None
