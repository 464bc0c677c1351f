"""The language that a request is answered in, and how templates write names and numbers in it."""

import re
from collections.abc import Callable
from functools import cached_property
from gettext import NullTranslations
from pathlib import Path
from typing import Any

from babel import Locale
from babel.core import get_global
from flask import Flask, Response, current_app, request, url_for
from flask_babel import Babel, get_locale, get_translations
from jinja2 import pass_context
from markupsafe import escape
from werkzeug.http import parse_accept_header

from ..engine.casino.chips import BUY_IN, CHIP
from ..narration import cards, language, numbers
from ..narration.errors import explain
from ..narration.language import ENGLISH, spoken, translated, translated_for
from ..narration.moves import move_label
from ..narration.names import name_in_words, shown_name
from ..narration.reasons import reason_in_words
from .felt import piles
from .http import address_is_too_long

COOKIE = "blackjack-language"
_CATALOGUES = Path(__file__).parent.parent / "translations"
_LONGEST_HEADER = 500
_TAG = re.compile(
    r"(?P<language>[a-z]+)(-(?P<dialect>[a-z]{3}))?(-(?P<script>[a-z]{4}))?"
    r"(-(?P<region>[a-z]{2}|[0-9]{3}))?(-[a-z0-9]{1,8})*"
)


class _ReadersLanguage:
    """The request's language. It is looked up on first use, so an idle poll skips the work."""

    @cached_property
    def locale(self) -> Locale:
        return get_locale() or ENGLISH.locale

    @cached_property
    def translations(self) -> NullTranslations:
        catalogue: NullTranslations = get_translations()
        return catalogue


def init_app(app: Flask) -> None:
    babel = Babel(configure_jinja=False)
    babel.init_app(app, default_translation_directories=str(_CATALOGUES), locale_selector=_select)
    with app.app_context():
        locales = sorted(babel.list_translations(), key=own_name)
    app.extensions["languages"] = {tag_of(locale): locale for locale in locales}
    app.before_request(_speak_the_readers)
    app.after_request(_add_headers)
    app.teardown_request(_speak_english)
    app.jinja_env.add_extension("jinja2.ext.i18n")
    # Flask-Babel's own callables would let a translation put markup into the page.
    app.jinja_env.install_gettext_callables(  # type: ignore[attr-defined]
        gettext=lambda message: escape(translated(message)),
        ngettext=lambda one, many, count: escape(translated_for(one, many, count)),
        pgettext=lambda context, text: escape(spoken.get().translations.pgettext(context, text)),
        newstyle=True,
    )
    app.jinja_env.globals["_"] = language._  # Jinja's own reaches gettext through three more calls
    app.jinja_env.policies["ext.i18n.trimmed"] = True
    _add_filters(app)
    app.jinja_env.filters.update(tag=tag_of, own_name=own_name)
    app.jinja_env.globals.update(
        page_locale=lambda: spoken.get().locale, language_url=_language_url
    )


def offered() -> dict[str, Locale]:
    """Return English and every language that has a catalogue, by tag."""
    languages: dict[str, Locale] = current_app.extensions["languages"]
    return languages


def chosen() -> Locale | None:
    """Return the language that this browser chose on the language page, if any."""
    return offered().get(request.cookies.get(COOKIE, ""))


def nearest(tag: str) -> Locale | None:
    """Return the offered language for a tag such as fr-CA, if it uses the same script."""
    tag = tag.lower().replace("_", "-")
    alike = [locale for locale in offered().values() if locale.language == tag.partition("-")[0]]
    alike.sort(key=lambda locale: (tag_of(locale).lower() != tag, bool(locale.territory)))
    return next((each for each in alike if each.script in (None, _script_of(tag))), None)


def tag_of(locale: Locale) -> str:
    return str(locale).replace("_", "-")


def own_name(locale: Locale) -> str:
    name = locale.get_display_name() or str(locale)
    return name[0].upper() + name[1:]


def _select() -> Locale | None:
    # Not best_match, which answers "fr-FR,en;q=0.3" in English.
    header = request.headers.get("Accept-Language", "")[:_LONGEST_HEADER]
    wanted = sorted(parse_accept_header(header), key=lambda pair: -pair[1])
    understood = (nearest(tag) for tag, quality in wanted if quality)
    return chosen() or next(filter(None, understood), None)


def _script_of(tag: str) -> str | None:
    """Return the tag's script, or else its usual one. Locale.parse knows too few regions."""
    if not (parts := _TAG.fullmatch(tag)):
        return None
    if parts["script"]:
        return parts["script"].title()
    usual, language = get_global("likely_subtags"), parts["language"]
    keys = (f"{language}_{(parts['region'] or '').upper()}", parts["dialect"], language)
    return next((str(usual[key]).split("_")[1] for key in keys if key in usual), None)


def _language_url() -> str:
    """Return the language page's URL, with a `next` that leads back to this page."""
    if address_is_too_long():
        return url_for("pages.language")
    if request.path == "/language":
        # Not the form, which may be the very thing that an error page says cannot be read.
        return url_for("pages.language", next=request.args.get("next"))
    if request.blueprint == "table" or not request.url_rule:
        return url_for("pages.language")
    if request.path in ("/rename", "/join", "/leave"):  # which are no pages
        return url_for("pages.language", next="/players")
    can_be_opened = current_app.url_map.bind("").test(request.path, "GET")
    here = request.full_path.removesuffix("?")
    return url_for("pages.language", next=here if can_be_opened else None)


def _speak_the_readers() -> None:
    spoken.set(_ReadersLanguage())


def _speak_english(error: BaseException | None) -> None:
    spoken.set(ENGLISH)


def _add_headers(response: Response) -> Response:
    if response.content_length and response.mimetype == "text/html":
        # Not `spoken`, which the page for an untrusted host has reset by now.
        response.headers["Content-Language"] = tag_of(get_locale() or ENGLISH.locale)
        response.vary.update(("Accept-Language", "Cookie"))
    return response


def _add_filters(app: Flask) -> None:
    filters: dict[str, Callable[..., Any]] = {
        "name": shown_name,
        "plain_name": name_in_words,
        "with_commas": lambda parts: language.with_commas(list(parts)),
        "listed": lambda names: language.listed(list(names)),
        "card_name": cards.card_name,
        "sentence_case": lambda text: text[:1].upper() + text[1:],
        "rank_text": cards.rank_text,
        "total_text": cards.total_text,
        "decimal": language.decimal,
        "percent": numbers.percent,
        "signed": numbers.signed,
        "signed_chips": numbers.signed_chips,
        "chips": numbers.chips_text,
        "chips_in_words": numbers.chips_in_words,
        "thousands": language.number,
        "explained": explain,
        "move_label": move_label,
        "reason_in_words": reason_in_words,
    }
    app.jinja_env.filters.update({name: _at_each_request(each) for name, each in filters.items()})
    app.jinja_env.filters["piles"] = piles
    app.jinja_env.globals.update(buy_in=BUY_IN, chip=CHIP)


def _at_each_request(write: Callable[..., Any]) -> Callable[..., Any]:
    """Stop Jinja from filtering a constant just once, in the first reader's language."""
    return pass_context(lambda context, *args, **kwargs: write(*args, **kwargs))
