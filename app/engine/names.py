"""What a player may be called."""

import re
import unicodedata
from collections.abc import Sequence

import regex

from .errors import Fault, InvalidValueError, check_range, check_type

SEATS = range(1, 6)
DEFAULT_SEATS = 2
MAX_NAME_LENGTH = 24
"""In characters as a reader sees them, each of which may be several code points."""
MAX_CODE_POINTS = 250

_CONTROL_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
# These would turn round the rest of any sentence that the name is in.
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
# Fillers, blanks and selectors that show as nothing, though Unicode files them as letters or marks.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)


def default_name(seat: int) -> str:
    return f"Player {seat + 1}"


def default_number(name: str) -> int | None:
    """The number in a default name; None for any other."""
    match = re.fullmatch("Player ([1-9][0-9]?)", name)
    return int(match[1]) if match else None


def seat_name(typed: str, earlier: Sequence[str]) -> str:
    """The tidied name of the player who sits down after `earlier`; a blank gets the default."""
    check_type("A name", typed, str)
    if any(map(_is_control, typed.strip())):
        raise InvalidValueError(Fault.CONTROL_CHARACTERS)
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not as_read(name):
        if _BLANKS.search(name):
            raise InvalidValueError(Fault.INVISIBLE_NAME)
        name = default_name(len(earlier))
    if (length := len(regex.findall(r"\X", name))) > MAX_NAME_LENGTH:
        raise InvalidValueError(Fault.LONG_NAME, most=MAX_NAME_LENGTH, length=length)
    if len(name) > MAX_CODE_POINTS:
        raise InvalidValueError(Fault.TOO_MANY_MARKS)
    if as_read(name) in {"dealer", "the dealer"}:
        raise InvalidValueError(Fault.DEALERS_NAME, name=name)
    if as_read(name) in map(as_read, earlier):
        raise InvalidValueError(Fault.NAME_TAKEN, name=name)
    return name


def seat_names(typed: Sequence[str]) -> tuple[str, ...]:
    check_range("The number of players", len(typed), SEATS)
    names: list[str] = []
    for name in typed:
        names.append(seat_name(name, names))
    return tuple(names)


def _is_control(character: str) -> bool:
    return (
        unicodedata.category(character) in _CONTROL_CATEGORIES
        or unicodedata.bidirectional(character) in _DIRECTION_CONTROLS
    )


def as_read(name: str) -> str:
    """The name without what a reader cannot tell apart: case, width and invisible marks."""
    visible = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", _BLANKS.sub("", visible)).casefold().split())
