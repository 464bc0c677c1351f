"""Stored values as versioned, checksummed JSON. docs/interface.md describes the format."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from msgspec import Struct, field

from ..game.game import Game
from ..game.records import Log, RoundRecord, ShoeRecord, Standings
from ..game.saved_games import SavedGames
from ..game.state import BrowserState
from ..learning.practice import Learner
from ..learning.progress import Learners
from .migrations import FORMAT, upgrade
from .migrations.envelope import NewerFormatError as NewerFormatError
from .migrations.envelope import UnreadableError as UnreadableError
from .migrations.envelope import unwrap, wrap
from .migrations.origin import Origin

# What damaged bytes raise on their way through a decoder or a migration.
_DAMAGE = (msgspec.DecodeError, ValueError, LookupError, TypeError, AttributeError)


class Contents(Struct, frozen=True):
    """Everything that is stored as a session's value."""

    state: BrowserState = field(default=BrowserState(), name="shelf")
    values: dict[str, str] = {}
    """What `flask.session` holds, each as Flask's tagged JSON."""
    saves: int = 0
    """Counts the saves, so that even one that changes only a value beside this is noticed."""


class CodeEntry(Struct, frozen=True):
    """What an invitation's code leads to."""

    host: str


STORED_TYPES: dict[str, type] = {
    "contents": Contents,
    "code": CodeEntry,
    "game": Game,
    "games": SavedGames,
    "learner": Learner,
    "learners": Learners,
    Log.ROUNDS: RoundRecord,
    Log.SHOES: ShoeRecord,
    Log.STANDINGS: Standings,
}
# Built at once, so that a type that cannot be stored fails at start-up, and not as "damage".
_DECODERS: dict[str, Any] = {
    kind: msgspec.json.Decoder(type) for kind, type in STORED_TYPES.items()
}


def encode(value: Struct | dict[str, Any]) -> bytes:
    return wrap(msgspec.json.encode(value))


def decode(stored: bytes, origin: Origin) -> Any:
    """Return a value of any released format as today's struct for its kind."""
    with _as_unreadable():
        format, body = unwrap(stored)
        if format < FORMAT:
            body = msgspec.json.encode(as_json(stored, origin))
        return _DECODERS[origin.kind].decode(body)


def as_json(stored: bytes, origin: Origin) -> Any:
    """Return a value of any released format after every migration, with all its fields."""
    with _as_unreadable():
        format, body = unwrap(stored)
        return upgrade(msgspec.json.decode(body), format, origin)


def is_current(stored: bytes) -> bool:
    return unwrap(stored)[0] == FORMAT


def verify(stored: bytes) -> None:
    """Raise UnreadableError unless any stored value or log entry matches its checksum."""
    with _as_unreadable():
        unwrap(stored)


@contextmanager
def _as_unreadable() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise UnreadableError(f"{type(error).__name__}: {error}") from None
