"""Filling in a message, and writing a number or a list, in the reader's language.

That is English, unless the web app has chosen another for the request in hand.
"""

from collections.abc import Sequence
from contextvars import ContextVar
from functools import lru_cache, reduce
from gettext import NullTranslations
from typing import Literal, Protocol

from babel import Locale
from babel.lists import format_list
from babel.numbers import format_decimal
from markupsafe import Markup, escape


class Language(Protocol):
    @property
    def locale(self) -> Locale: ...

    @property
    def translations(self) -> NullTranslations: ...


class _English:
    locale = Locale("en")
    translations = NullTranslations()


_WITHOUT_OXFORD_COMMA = Locale("en", "GB")
ENGLISH: Language = _English()
spoken: ContextVar[Language] = ContextVar("spoken", default=ENGLISH)


def translated(message: str) -> str:
    """Translate a message, leaving its placeholders unfilled."""
    return spoken.get().translations.gettext(message)


def translated_for(one: str, many: str, count: float) -> str:
    """Translate the plural form for `count`, leaving its placeholders unfilled."""
    language = spoken.get()
    whole = int(count) if count == int(count) else _whole_number_like(count, language.locale)
    return language.translations.ngettext(one, many, whole)


def _(message: str, /, **values: object) -> str:
    """Translate and fill in a message. If any value is markup, the rest is escaped."""
    return _filled(translated(message), values)


def ngettext(one: str, many: str, count: float, /, **values: object) -> str:
    return _filled(translated_for(one, many, count), {"num": number(count)} | values)


def number(value: float) -> str:
    """Write a number with the places that it needs, up to two: "1,000", "3.5" or "0.25"."""
    places = next(each for each in range(3) if round(value, each) == round(value, 2))
    return decimal(value, places)


def decimal(value: float, places: int) -> str:
    return _written(round(value, places), places, spoken.get().locale)


def left_to_right(figure: str) -> str:
    """Keep a sign in front of its number where the text runs the other way."""
    is_reversed = spoken.get().locale.text_direction == "rtl"
    return (
        f"\N{LEFT-TO-RIGHT ISOLATE}{figure}\N{POP DIRECTIONAL ISOLATE}" if is_reversed else figure
    )


def listed(names: Sequence[str], style: Literal["standard", "or"] = "standard") -> str:
    """Return a list in words, as in "Ada, Bo and Cy". It is markup if any name is."""
    locale = spoken.get().locale
    locale = _WITHOUT_OXFORD_COMMA if locale.language == "en" else locale
    if any(isinstance(name, Markup) for name in names):
        return Markup(format_list([escape(name) for name in names], style, locale))
    return format_list(names, style, locale)


def with_commas(parts: Sequence[str]) -> str:
    return reduce(lambda a, b: _("%(one)s, %(next)s", one=a, next=b), parts) if parts else ""


def joined(between: str, parts: Sequence[str]) -> str:
    """Join the parts. The result is markup if any part is."""
    is_markup = any(isinstance(part, Markup) for part in parts)
    return (Markup(between) if is_markup else between).join(parts)


def N_(message: str) -> str:  # noqa: N802
    """Mark a message in a constant, to be given to `_` when it is shown."""
    return message


def _filled(message: str, values: dict[str, object]) -> str:
    is_markup = any(isinstance(value, Markup) for value in values.values())
    return (escape(message) if is_markup else message) % values


@lru_cache(maxsize=4096)
def _written(value: float, places: int, locale: Locale) -> str:
    return format_decimal(value, f"#,##0.{'0' * places}".rstrip("."), locale)


def _whole_number_like(fraction: float, locale: Locale) -> int:
    """Return a whole number with the same plural form, since gettext takes no fractions."""
    form = locale.plural_form
    return next((whole for whole in range(1, 101) if form(whole) == form(fraction)), 2)
