"""The wrapper around every stored value: the number of its format, and a checksum."""

import zlib

import msgspec
from msgspec import Raw, Struct

from . import FORMAT

_FIRST_TO_CHECK_ITS_NUMBER = 4


class UnreadableError(Exception):
    """A stored value is damaged."""


class NewerFormatError(UnreadableError):
    """A stored value was written by a later release."""


class _Envelope(Struct, omit_defaults=True):
    format: int
    crc32: int | None = None
    """Catches damage that still parses. Format 1's records have none."""
    body: Raw = Raw()
    sitting: Raw = Raw()
    record: Raw = Raw()
    """With `sitting`, format 1's names for the body."""


def wrap(body: bytes) -> bytes:
    return msgspec.json.encode(_Envelope(FORMAT, _checksum(FORMAT, body), Raw(body)))


def unwrap(stored: bytes) -> tuple[int, bytes]:
    """Return a value's format and body. If only the number is damaged, the checksum tells it."""
    envelope = msgspec.json.decode(stored, type=_Envelope)
    if envelope.record:
        return 1, bytes(envelope.record)
    body = bytes(envelope.sitting or envelope.body)
    for format in (1 if envelope.sitting else envelope.format, *range(FORMAT, 1, -1)):
        if 1 <= format <= FORMAT and envelope.crc32 == _checksum(format, body):
            return format, body
    if envelope.format > FORMAT:
        raise NewerFormatError(f"format {envelope.format}")
    raise UnreadableError("wrong checksum")


def _checksum(format: int, body: bytes) -> int:
    return zlib.crc32(body, format if format >= _FIRST_TO_CHECK_ITS_NUMBER else 0)
