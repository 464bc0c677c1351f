"""Numbers as people write them."""

from ..engine.casino.chips import CHIP
from .language import number


def chips_text(amount: int) -> str:
    return number(amount / CHIP)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def signed(value: float, places: int = 0) -> str:
    return _sign(round(value, places)) + f"{abs(value):.{places}f}"


def signed_chips(amount: int) -> str:
    return _sign(amount) + chips_text(abs(amount))


def percent(share: float, under: str = "under ", over: str = "over ") -> str:
    """Whole percents that never call the unlikely impossible, or the likely certain."""
    if 1e-9 < share <= 0.005:
        return f"{under}1%"
    return f"{over}99%" if 0.995 <= share < 1 - 1e-9 else f"{share:.0%}"


def _sign(value: float) -> str:
    return "+" if value > 0 else "−" if value < 0 else ""
