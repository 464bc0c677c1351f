"""Who may come and go. Each function raises InvalidValueError for a name that will not do."""

from collections.abc import Sequence
from itertools import count

from .errors import Fault, InvalidValueError
from .names import SEATS, as_read, default_name, seat_name
from .players import Player

MOST_PEOPLE = 20


def new_name(typed: str, taken: Sequence[str]) -> str:
    if not as_read(typed):
        raise InvalidValueError(Fault.NO_NAME)
    return seat_name(typed, taken)


def arrival(typed: str, seated: Sequence[Player], people: Sequence[Player]) -> tuple[int, str]:
    """The id and name of whoever joins: somebody who left, if the name is theirs."""
    if len(seated) >= SEATS[-1]:
        raise InvalidValueError(Fault.NO_FREE_SEAT, most=SEATS[-1])
    known = {as_read(person.name): person for person in people}
    if not typed.strip():
        defaults = map(default_name, count(len(seated)))
        typed = next(name for name in defaults if as_read(name) not in known)
    name = seat_name(typed, [player.name for player in seated])
    if returning := known.get(as_read(name)):
        return returning.id, returning.name
    if len(people) >= MOST_PEOPLE:
        raise InvalidValueError(Fault.TOO_MANY_PEOPLE, most=MOST_PEOPLE)
    return len(people), name
