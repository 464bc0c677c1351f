"""Who may come and go. Each function raises InvalidValueError for a name that will not do."""

from collections.abc import Sequence
from itertools import count

from .errors import Fault, InvalidValueError
from .names import (
    SEATS,
    as_read,
    computer_name,
    default_name,
    known_or_new_name,
    namesake,
    seat_name,
    tidy_name,
)
from .players import Player

MOST_PEOPLE = 20


def new_name(typed: str, taken: Sequence[str]) -> str:
    if not as_read(typed):
        raise InvalidValueError(Fault.NO_NAME)
    return seat_name(typed, taken)


def newcomers_name(typed: str, seated: int, people: Sequence[str], absent: Sequence[str]) -> str:
    """Return the name of whoever joins. A name known to the series keeps its spelling."""
    if not (name := tidy_name(typed)):
        defaults = map(default_name, count(seated))
        name = next(each for each in defaults if not namesake(each, people))
    return namesake(name, people) or known_or_new_name(name, absent)


def computers_name(typed: str, taken: Sequence[str]) -> str:
    """Return the name of a computer player that joins. It never takes a person's place."""
    unused = (name for name in map(computer_name, count()) if not namesake(name, taken))
    return seat_name(tidy_name(typed) or next(unused), taken)


def arrival(name: str, seated: Sequence[Player], people: Sequence[Player]) -> int:
    """Return the id for whoever joins. A player who left gets their old id back."""
    if len(seated) >= SEATS[-1]:
        raise InvalidValueError(Fault.NO_FREE_SEAT, most=SEATS[-1])
    alike = [person for person in people if as_read(person.name) == as_read(name)]
    if known := min(alike, key=lambda person: person.name != name, default=None):
        if known in seated:
            raise InvalidValueError(Fault.NAME_TAKEN, name=name)
        return known.id
    if len(people) >= MOST_PEOPLE:
        raise InvalidValueError(Fault.TOO_MANY_PEOPLE, most=MOST_PEOPLE)
    return len(people)
