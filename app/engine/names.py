"""What a player may be called."""

import re
import unicodedata
from collections.abc import Collection, Sequence

import regex

from .errors import Fault, InvalidValueError, check_range, check_type

SEATS = range(1, 6)
DEFAULT_SEATS = 2
MAX_NAME_LENGTH = 24
"""In characters as a reader sees them, each of which may be several code points."""
MAX_CODE_POINTS = 250
# Normalising takes quadratic time, so longer text is not looked at.
_MOST_TYPED = 4 * MAX_CODE_POINTS

_CONTROL_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
# These would turn round the rest of any sentence that the name is in.
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
# The blank Braille pattern shows as nothing too, though Unicode does not count it as ignorable.
_UNSEEN = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}\u2800]")

# What the pages call the dealer and an unnamed player in each language, as `as_read` gives it.
_DEALERS_NAMES = {
    *("dealer", "the dealer", "der dealer"),
    *("crupier", "el crupier"),
    *("croupier", "le croupier"),
    "庄家",
    *("الموزّع", "الموزع"),
}
_DEFAULT_NAME = re.compile(r"(?:player |jugador |joueur |spieler |玩家 ?|اللاعب )(?!0)(\d\d?)")
_COMPUTERS_NAME = re.compile(r"(?:computer |máquina |ordi |电脑 ?|الحاسوب )(?!0)(\d\d?)")


def default_name(seat: int) -> str:
    return f"Player {seat + 1}"


def default_number(name: str) -> int | None:
    """Return the number in a default name; None for any other."""
    match = re.fullmatch("Player ([1-9][0-9]?)", name)
    return int(match[1]) if match else None


def computer_name(earlier: int) -> str:
    """Return the default name of the computer player that comes after so many others."""
    return f"Computer {earlier + 1}"


def computer_number(name: str) -> int | None:
    """Return the number in a computer player's default name; None for any other."""
    match = re.fullmatch("Computer ([1-9][0-9]?)", name)
    return int(match[1]) if match else None


def is_a_default(name: str) -> bool:
    """Say whether this is the default name of a person or a computer player."""
    return bool(default_number(name) or computer_number(name))


def tidy_name(typed: str) -> str:
    """Return the name without stray spaces, or "" for a blank.

    Raises if a page could not show it.
    """
    check_type("A name", typed, str)
    typed = typed.strip()
    if len(typed) > _MOST_TYPED:
        raise InvalidValueError(Fault.LONG_NAME, most=MAX_NAME_LENGTH, length=len(typed))
    if any(map(_is_control, typed)):
        raise InvalidValueError(Fault.CONTROL_CHARACTERS)
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not as_read(name):
        # Keyboards leave format marks in an empty field, but a filler is put there on purpose.
        if any(unicodedata.category(each) != "Cf" for each in _UNSEEN.findall(name)):
            raise InvalidValueError(Fault.INVISIBLE_NAME)
        return ""
    if (length := len(regex.findall(r"\X", name))) > MAX_NAME_LENGTH:
        raise InvalidValueError(Fault.LONG_NAME, most=MAX_NAME_LENGTH, length=length)
    if len(name) > MAX_CODE_POINTS:
        raise InvalidValueError(Fault.TOO_MANY_MARKS)
    return name


def seat_name(typed: str, earlier: Sequence[str]) -> str:
    """Return the tidied name for the seat after `earlier`. A blank gets the default."""
    name = _in_english(tidy_name(typed)) or default_name(len(earlier))
    if as_read(name) in _DEALERS_NAMES:
        raise InvalidValueError(Fault.DEALERS_NAME, name=name)
    if namesake(name, earlier):
        raise InvalidValueError(Fault.NAME_TAKEN, name=name)
    return name


def known_or_new_name(typed: str, known: Collection[str]) -> str:
    """Return the known name that was meant, or else check the name as a newcomer's."""
    return namesake(tidy_name(typed), known) or seat_name(typed, ())


def namesake(name: str, names: Collection[str]) -> str | None:
    """Return the one of `names` that means the same person, preferring the closest spelling."""
    if name in names:
        return name
    for reading in (as_read, lambda each: as_read(_in_english(each))):
        wanted = reading(name)
        if found := next((each for each in names if reading(each) == wanted), None):
            return found
    return None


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


def _in_english(name: str) -> str:
    """A default name in any language becomes the one that is stored. Others stay as they are."""
    for pattern, stored in ((_DEFAULT_NAME, default_name), (_COMPUTERS_NAME, computer_name)):
        if (match := pattern.fullmatch(as_read(name))) and int(match[1]):
            return stored(int(match[1]) - 1)
    return name


def as_read(name: str) -> str:
    """Return the name without what a reader cannot tell apart: case, width and invisible marks."""
    name = name.strip()[:_MOST_TYPED]
    if not name.isascii():
        name = unicodedata.normalize("NFKC", _UNSEEN.sub("", name))
    return " ".join(name.casefold().split())
