"""Stored values as versioned JSON. docs/interface.md describes the format."""

import zlib
from collections.abc import Sequence
from typing import Any, Generic, Literal, TypeVar

import msgspec
from msgspec import Raw, Struct

from .records import Log, Record, RoundRecord, ShoeRecord, Standings
from .sitting import Sitting

FORMAT: Literal[1] = 1

RecordT = TypeVar("RecordT")


class UnreadableError(Exception):
    """A stored value is damaged."""


class NewerFormatError(UnreadableError):
    """A stored value was written by a later release."""


class _Envelope(Struct):
    format: int
    crc32: int | None = None
    """Catches damage that still parses, which would otherwise fail on every page."""
    sitting: Raw = Raw()


class _Entry(Struct, Generic[RecordT]):
    format: Literal[1]
    record: RecordT


_encode = msgspec.json.Encoder().encode
_decode_envelope = msgspec.json.Decoder(_Envelope).decode
_decode_sitting = msgspec.json.Decoder(Sitting).decode
_LOG_DECODERS: dict[Log, msgspec.json.Decoder[Any]] = {
    Log.ROUNDS: msgspec.json.Decoder(list[_Entry[RoundRecord]]),
    Log.SHOES: msgspec.json.Decoder(list[_Entry[ShoeRecord]]),
    Log.STANDINGS: msgspec.json.Decoder(list[_Entry[Standings]]),
}


def encode_sitting(sitting: Sitting) -> bytes:
    body = _encode(sitting)
    return _encode(_Envelope(FORMAT, zlib.crc32(body), Raw(body)))


def decode_sitting(stored: bytes) -> Sitting:
    try:
        envelope = _decode_envelope(stored)
        if envelope.format > FORMAT:
            raise NewerFormatError(f"format {envelope.format}")
        if envelope.format != FORMAT or envelope.crc32 != zlib.crc32(memoryview(envelope.sitting)):
            raise UnreadableError("wrong format or checksum")
        return _decode_sitting(envelope.sitting)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise UnreadableError(str(error)) from None


def encode_record(record: Record) -> bytes:
    return _encode(_Entry(FORMAT, record))


def decode_records(log: Log, stored: Sequence[bytes]) -> list[Any]:
    try:
        entries = _LOG_DECODERS[log].decode(b"[%b]" % b",".join(stored))
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise UnreadableError(str(error)) from None
    return [entry.record for entry in entries]
