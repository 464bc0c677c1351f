"""The chain of stored formats. Each step turns one format's JSON into the next one's.

Nothing is migrated in bulk. A value is converted as it is read, and rewritten only when it next
changes, so there is no long pause and no half-way state.
"""

from typing import Any

from . import from_1, from_2, from_3
from .origin import Origin

_STEPS = (from_1.upgrade, from_2.upgrade, from_3.upgrade)
FORMAT = len(_STEPS) + 1


def upgrade(body: Any, format: int, origin: Origin) -> Any:
    for step in _STEPS[format - 1 :]:
        body = step(body, origin)
    return body


def upgrade_values(session: Any, old: from_3.OldValues) -> dict[str, Any]:
    """Return the values to store beside a session of an older format. None deletes a value."""
    return from_3.beside(session, old)


def stored_log_name(name: str) -> str:
    """Return the name that a game's log is stored under. Logs are never renamed."""
    return name.removesuffix(f"-{from_1.GAME_ID}")
