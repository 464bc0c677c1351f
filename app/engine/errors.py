"""The two ways in which the engine says no."""

from collections.abc import Sequence
from enum import Enum


class InvalidValueError(ValueError):
    """A name, option, card, key, move or bet is wrong. The message names the cause."""


class Refusal(Enum):
    """Why a well-formed request is not allowed at this moment."""

    NO_ROUND = "No round is being played."
    ROUND_RUNNING = "This round has to be finished first."
    NOT_IN_THESE_RULES = "This table's rules do not allow that move."
    INSURANCE_FIRST = "Insurance has to be taken or declined first."
    NO_INSURANCE = "Insurance is offered only under a dealer's ace, before the hands are played."
    NOT_TWO_CARDS = "That move is allowed on a hand's first two cards only."
    NOT_A_PAIR = "Only two cards of equal value can be split."
    TOO_MANY_HANDS = "This table does not allow splitting into more hands."
    NOT_AFTER_SPLIT = "That move is not allowed after a split at this table."
    NOT_9_TO_11 = "This table allows doubling only on 9, 10 or 11, with no ace."
    NOT_UNDER_AN_ACE = "Without a hole card there is no surrender to an ace."
    TOO_FEW_CHIPS = "There are not enough chips for that move."
    ALL_BROKE = "Nobody has a chip to bet. Take new chips to play on."
    NOT_BROKE = "New chips are only for a player who has less than one."
    NOTHING_TO_SHUFFLE = "The next round gets a fresh shoe already."
    MATCH_OVER = "This match is over."
    NO_MATCH_OVER = "A rematch can only follow a match that is over."
    NO_CHIPS_IN_A_MATCH = "There are no new chips in a match."
    LAST_PLAYER = "The last player cannot leave."
    TABLE_FULL = "This table has played its last round. Please start a new game."


class IllegalMoveError(Exception):
    """The rules do not allow this now; `reason` says why."""

    def __init__(self, reason: Refusal) -> None:
        super().__init__(reason.value)
        self.reason = reason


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
