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
