"""What a migration is told about the value that it is given."""

from typing import NamedTuple


class Origin(NamedTuple):
    kind: str
    """A session's "contents", the kind of a value beside it, or the kind of a game's log."""
    position: int = 0
    dealer_competes: bool = False
