"""Filling in a message, and writing a number or a list in one."""

from collections.abc import Sequence

from markupsafe import Markup, escape


def _(message: str, /, **values: object) -> str:
    """Plain text, unless a value is markup: then all the rest is escaped."""
    is_markup = any(isinstance(value, Markup) for value in values.values())
    return (escape(message) if is_markup else message) % values


def ngettext(one: str, many: str, count: float, /, **values: object) -> str:
    return _(one if count == 1 else many, **{"num": number(count)} | values)


def number(value: float) -> str:
    """As in "1,000" or "7.50"."""
    return f"{value:,.2f}".removesuffix(".00")


def listed(names: Sequence[str]) -> str:
    """As in "Ada, Bo and Cy"."""
    *others, last = names
    return _("%(others)s and %(last)s", others=joined(", ", others), last=last) if others else last


def joined(between: str, parts: Sequence[str]) -> str:
    """Markup if any part is."""
    is_markup = any(isinstance(part, Markup) for part in parts)
    return (Markup(between) if is_markup else between).join(parts)


def N_(message: str) -> str:  # noqa: N802
    """Marks a message in a constant, to be given to `_` when it is shown."""
    return message
