"""Stored values as versioned, checksummed JSON. docs/interface.md describes the format."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from msgspec import Raw, Struct

from ..game.game import Game
from ..game.records import Log, Record, RoundRecord, ShoeRecord, Standings
from ..game.shelf import Shelf
from . import format_1

FORMAT = 2
RECORD_TYPES: dict[Log, type[Record]] = {
    Log.ROUNDS: RoundRecord,
    Log.SHOES: ShoeRecord,
    Log.STANDINGS: Standings,
}
# What damaged bytes raise on their way through a decoder or a migration.
_DAMAGE = (msgspec.DecodeError, ValueError, LookupError, TypeError)


class UnreadableError(Exception):
    """A stored value is damaged."""


class NewerFormatError(UnreadableError):
    """A stored value was written by a later release."""


class Contents(Struct, frozen=True):
    """A session's value."""

    shelf: Shelf = Shelf()
    values: dict[str, str] = {}
    """What `flask.session` holds, each as Flask's tagged JSON."""


class _Envelope(Struct):
    format: int
    crc32: int | None = None
    """Catches damage that still parses."""
    body: Raw = Raw()


# Built at once, so that a type that cannot be stored fails at start-up, and not as "damage".
_CONTENTS = msgspec.json.Decoder(Contents)
_GAME = msgspec.json.Decoder(Game)
_RECORDS = {log: msgspec.json.Decoder(kind) for log, kind in RECORD_TYPES.items()}


def log_name(game_id: str, log: Log) -> str:
    return log.value if game_id == format_1.GAME_ID else f"{log}-{game_id}"


def put_away_name(token: str) -> str:
    """The log whose one entry is the game that was put away under this token."""
    return f"game-{token}"


def encode(value: Contents | Game | Record) -> bytes:
    body = msgspec.json.encode(value)
    return msgspec.json.encode(_Envelope(FORMAT, zlib.crc32(body), Raw(body)))


def decode_contents(stored: bytes) -> Contents:
    with _as_unreadable():
        return _CONTENTS.decode(_body(stored) or format_1.contents(stored))


def decode_game(stored: bytes) -> Game:
    with _as_unreadable():
        return _GAME.decode(_body(stored) or b"")


def decode_record(stored: bytes, game: Game, log: Log, position: int) -> Record:
    with _as_unreadable():
        return _RECORDS[log].decode(_body(stored) or format_1.record(stored, game, log, position))


def verify(stored: bytes) -> None:
    """Raises UnreadableError unless any stored value or log entry matches its checksum."""
    with _as_unreadable():
        # Format 1's log entries, which hold a "record", have no checksum.
        if _body(stored) is None and "record" not in msgspec.json.decode(stored):
            format_1.contents(stored)


@contextmanager
def _as_unreadable() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise UnreadableError(f"{type(error).__name__}: {error}") from None


def _body(stored: bytes) -> bytes | None:
    """None for format 1, which has envelopes of its own."""
    envelope = msgspec.json.decode(stored, type=_Envelope)
    body = bytes(envelope.body)
    if envelope.format > FORMAT:
        raise NewerFormatError(f"format {envelope.format}")
    if envelope.format == 1:
        return None
    if envelope.format != FORMAT or envelope.crc32 != zlib.crc32(body):
        raise UnreadableError("wrong format or checksum")
    return body
