"""Numbers as people write them."""

from ..engine.casino.chips import CHIP
from .language import _, decimal, left_to_right, ngettext


def chips_text(amount: int) -> str:
    """Write chips as money is written: "1,000" or "7.50"."""
    return decimal(amount / CHIP, 2 if amount % CHIP else 0)


def chips_in_words(amount: int) -> str:
    return ngettext("%(num)s chip", "%(num)s chips", amount / CHIP, num=chips_text(amount))


def counted(count: int, noun: str) -> str:
    """Write a count with its noun, in English, for the terminal."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def signed(value: float, places: int = 0) -> str:
    return left_to_right(_sign(round(value, places)) + decimal(abs(value), places))


def signed_chips(amount: int) -> str:
    return left_to_right(_sign(amount) + chips_text(abs(amount)))


def percent(share: float, places: int = 0) -> str:
    """Write a percentage, without rounding a small chance to 0 or a large one to 100."""
    if _is_nearly_none(share):
        return _("under 1%%")
    if _is_nearly_none(1 - share):
        return _("over 99%%")
    return _("%(number)s%%", number=decimal(100 * share, places))


def short_percent(share: float) -> str:
    """Write a percentage, with < and > in place of "under" and "over"."""
    if _is_nearly_none(share):
        return "<" + percent(0.01)
    return ">" + percent(0.99) if _is_nearly_none(1 - share) else percent(share)


def _is_nearly_none(share: float) -> bool:
    return 1e-9 < round(share, 12) <= 0.005


def _sign(value: float) -> str:
    return "+" if value > 0 else "−" if value < 0 else ""
