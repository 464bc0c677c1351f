"""Who may come and go. Each function raises InvalidValueError for a name that will not do."""

from collections.abc import Sequence
from itertools import count

from .errors import InvalidValueError
from .names import SEATS, as_read, default_name, seat_name
from .players import Player

MOST_PEOPLE = 20


def new_name(typed: str, player: Player, people: Sequence[Player]) -> str:
    if not as_read(typed):
        raise InvalidValueError("Type the new name.")
    return seat_name(typed, [other.name for other in people if other.id != player.id])


def arrival(typed: str, seated: Sequence[Player], people: Sequence[Player]) -> tuple[int, str]:
    """The id and name of whoever joins: somebody who left, if the name is theirs."""
    if len(seated) >= SEATS[-1]:
        raise InvalidValueError(f"The table is full: it seats {SEATS[-1]} players.")
    known = {as_read(person.name): person for person in people}
    if not typed.strip():
        defaults = map(default_name, count(len(seated)))
        typed = next(name for name in defaults if as_read(name) not in known)
    name = seat_name(typed, [player.name for player in seated])
    if returning := known.get(as_read(name)):
        return returning.id, returning.name
    if len(people) >= MOST_PEOPLE:
        raise InvalidValueError(
            f"A game remembers up to {MOST_PEOPLE} people, so only those who have left can join."
        )
    return len(people), name
