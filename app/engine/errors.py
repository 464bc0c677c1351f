"""The engine's two exceptions, and the English sentence for each cause."""

from collections.abc import Sequence
from enum import Enum
from typing import Any


def N_(message: str) -> str:  # noqa: N802
    """Mark a message for the catalogues. `narration.errors` translates it for a page."""
    return message


class Refusal(Enum):
    """Why a well-formed request is not allowed at this moment."""

    NO_ROUND = N_("No round is being played.")
    ROUND_RUNNING = N_("This round has to be finished first.")
    NOT_IN_THESE_RULES = N_("This table's rules do not allow that move.")
    INSURANCE_FIRST = N_("Insurance has to be taken or declined first.")
    NO_INSURANCE = N_(
        "Insurance is offered only under a dealer's ace, before the hands are played."
    )
    NOT_TWO_CARDS = N_("That move is allowed on a hand's first two cards only.")
    NOT_A_PAIR = N_("Only two cards of equal value can be split.")
    TOO_MANY_HANDS = N_("This table does not allow splitting into more hands.")
    NOT_AFTER_SPLIT = N_("That move is not allowed after a split at this table.")
    NOT_9_TO_11 = N_("This table allows doubling only on 9, 10 or 11, with no ace.")
    NOT_UNDER_AN_ACE = N_("Without a hole card there is no surrender to an ace.")
    TOO_FEW_CHIPS = N_("There are not enough chips for that move.")
    ALL_BROKE = N_("There are no chips left to bet. Take new chips to play on.")
    NOT_BROKE = N_("New chips are only for a player who has less than one.")
    NOTHING_TO_SHUFFLE = N_("The next round gets a fresh shoe already.")
    MATCH_OVER = N_("This match is over.")
    NO_MATCH_OVER = N_("A rematch can only follow a match that is over.")
    NO_CHIPS_IN_A_MATCH = N_("There are no new chips in a match.")
    LAST_PLAYER = N_("The last player cannot leave.")
    LAST_PERSON = N_("The last person cannot leave computers to play alone.")
    TABLE_FULL = N_("This table has played its last round. Please start a new game.")


class Fault(Enum):
    """What is wrong with a value that a player gave."""

    CONTROL_CHARACTERS = N_("A name cannot contain control characters.")
    INVISIBLE_NAME = N_("A name needs a character that can be seen.")
    NO_NAME = N_("Type the new name.")
    LONG_NAME = N_("A name can have up to %(most)s characters; this one has %(length)s.")
    TOO_MANY_MARKS = N_("This name has too many accents and other marks.")
    DEALERS_NAME = N_("The name “%(name)s” belongs to the dealer.")
    NAME_TAKEN = N_("Two players cannot both be called “%(name)s”.")
    NO_FREE_SEAT = N_("The table is full: it seats %(most)s players.")
    TOO_MANY_PEOPLE = N_(
        "A game remembers up to %(most)s people, so only those who have left can join."
    )
    TOO_MANY_FOR_ONE_DECK = N_(
        "A one-deck casino table seats at most %(most)s players, "
        "or splits could use up the cards. Choose two decks or more."
    )
    NOBODY_JOINED = N_("Somebody has to join before the game can start.")
    ONLY_COMPUTERS = N_("At least one player has to be a person.")
    NOBODY_BETS = N_("Somebody must bet.")
    BET_TOO_HIGH = N_("A bet of %(bet)s is more than the chips held (%(chips)s).")
    NOT_A_CARD = N_("%(word)s is not a card. Write rank then suit, as in AS 10D.")
    TOO_FEW_TO_STACK = N_(
        "The stacked cards need %(card)s %(wanted)s times, but this shoe holds only %(held)s. "
        "Choose more decks."
    )


class InvalidValueError(ValueError):
    """A name, option, card, key, move or bet is wrong.

    `fault` is a Fault if a player can cause it, and a plain message if only a program can.
    """

    def __init__(self, fault: Fault | str, **values: Any) -> None:
        shown = {name: _as_text(value) for name, value in values.items()}
        super().__init__(fault if isinstance(fault, str) else fault.value % shown)
        self.fault = fault
        self.values = values


class IllegalMoveError(Exception):
    """The rules do not allow this now; `reason` says why."""

    def __init__(self, reason: Refusal) -> None:
        super().__init__(reason.value)
        self.reason = reason

    def __reduce__(self) -> tuple[Any, ...]:
        # By default, unpickling would pass the message where the reason belongs.
        return type(self), (self.reason,), vars(self) | {"args": self.args}


def _as_text(value: str | float) -> str:
    return value if isinstance(value, str) else f"{value:,.2f}".removesuffix(".00")


def forbid(reason: Refusal | None) -> None:
    """Raise IllegalMoveError unless `reason` is None."""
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
