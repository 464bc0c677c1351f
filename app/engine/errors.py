"""The two ways in which the engine says no. What a player can cause is a code with its values."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Any


class Refusal(Enum):
    """Why a well-formed request is not allowed at this moment."""

    NO_ROUND = auto()
    ROUND_RUNNING = auto()
    NOT_IN_THESE_RULES = auto()
    INSURANCE_FIRST = auto()
    NO_INSURANCE = auto()
    NOT_TWO_CARDS = auto()
    NOT_A_PAIR = auto()
    TOO_MANY_HANDS = auto()
    NOT_AFTER_SPLIT = auto()
    NOT_9_TO_11 = auto()
    NOT_UNDER_AN_ACE = auto()
    TOO_FEW_CHIPS = auto()
    ALL_BROKE = auto()
    NOT_BROKE = auto()
    NOTHING_TO_SHUFFLE = auto()
    MATCH_OVER = auto()
    NO_MATCH_OVER = auto()
    NO_CHIPS_IN_A_MATCH = auto()
    LAST_PLAYER = auto()
    TABLE_FULL = auto()


class Fault(Enum):
    """What is wrong with a value that a player gave."""

    CONTROL_CHARACTERS = auto()
    INVISIBLE_NAME = auto()
    NO_NAME = auto()
    LONG_NAME = auto()
    TOO_MANY_MARKS = auto()
    DEALERS_NAME = auto()
    NAME_TAKEN = auto()
    NO_FREE_SEAT = auto()
    TOO_MANY_PEOPLE = auto()
    TOO_MANY_FOR_ONE_DECK = auto()
    NOBODY_BETS = auto()
    BET_TOO_HIGH = auto()
    NOT_A_CARD = auto()
    TOO_FEW_TO_STACK = auto()


class InvalidValueError(ValueError):
    """A name, option, card, key, move or bet is wrong. Only a program's mistake has no Fault."""

    def __init__(self, fault: Fault | str, **values: Any) -> None:
        super().__init__(_in_english(fault, values))
        self.fault = fault
        self.values = values


class IllegalMoveError(Exception):
    """The rules do not allow this now; `reason` says why."""

    def __init__(self, reason: Refusal) -> None:
        super().__init__(_in_english(reason, {}))
        self.reason = reason


def _in_english(cause: Refusal | Fault | str, values: dict[str, Any]) -> str:
    # The engine's one look upwards: a traceback should read as a page does, with one wording.
    from ..narration.errors import explain_in_english

    return explain_in_english(cause, values)


def forbid(reason: Refusal | None) -> None:
    """Raise if there is a reason to."""
    if reason is not None:
        raise IllegalMoveError(reason)


def check_range(what: str, value: int, allowed: range) -> None:
    if not isinstance(value, int) or value not in allowed:
        raise InvalidValueError(
            f"{what} must be from {allowed[0]} to {allowed[-1]}, not {value!r}."
        )


def check_choice(what: str, value: object, allowed: Sequence[object]) -> None:
    if value not in allowed:
        raise InvalidValueError(f"{what} must be {' or '.join(map(str, allowed))}, not {value!r}.")


def check_type(what: str, value: object, kind: type) -> None:
    if not isinstance(value, kind):
        raise InvalidValueError(f"{what} must be {kind.__name__}, not {type(value).__name__}.")
