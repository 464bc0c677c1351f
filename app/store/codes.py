"""Finds a host by its invitation's code. Each code is a small stored value of its own."""

from datetime import timedelta

from ..game.codes import new_code
from ..game.invitation import OPEN_SECONDS, Invitation
from .base import Store, Write
from .format import CodeEntry, UnreadableError, decode, encode
from .migrations.origin import Origin

PREFIX = "code:"
"""A cookie cannot name such an id."""
# The first change of each day renews the entry, so it expires only after its invitation.
_LIFETIME = timedelta(seconds=2 * OPEN_SECONDS)


def claim(store: Store, host: str) -> str:
    """Reserve and return a code that no other table has."""
    write = Write(None, encode(CodeEntry(host)), _LIFETIME)
    while not store.save(PREFIX + (code := new_code()), write):
        pass
    return code


def renew_if_due(store: Store, host: str, old: Invitation, new: Invitation) -> None:
    if old.active // OPEN_SECONDS != new.active // OPEN_SECONDS:
        _write(store, host, new.code)


def mend(store: Store, host: str, code: str) -> None:
    """Write an open invitation's entry again, if it is lost or damaged."""
    if host_of(store, code) is None:
        _write(store, host, code)


def _write(store: Store, host: str, code: str) -> None:
    name = PREFIX + code
    store.save(name, Write(store.load(name), encode(CodeEntry(host)), _LIFETIME))


def host_of(store: Store, code: str) -> str | None:
    """Return the id of the session that claimed a code. Its invitation may have ended since."""
    stored = store.load(PREFIX + code)
    try:
        entry: CodeEntry | None = decode(stored, Origin("code")) if stored else None
    except UnreadableError:
        return None
    return entry.host if entry else None
