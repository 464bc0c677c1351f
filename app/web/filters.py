"""How templates write cards, language, numbers and the engine's objections."""

from flask import Flask
from markupsafe import escape

from ..engine.casino.chips import BUY_IN, CHIP
from ..narration import cards, language, numbers
from ..narration.errors import explain
from ..narration.moves import move_label
from ..narration.reasons import reason_in_words
from .names import shown_name


def init_app(app: Flask) -> None:
    app.jinja_env.add_extension("jinja2.ext.i18n")
    # Jinja takes a message for markup, so it is escaped here: only its values can bring any.
    app.jinja_env.install_gettext_callables(  # type: ignore[attr-defined]
        escape, lambda one, many, count: escape(one if count == 1 else many), newstyle=True
    )
    app.jinja_env.policies["ext.i18n.trimmed"] = True
    app.jinja_env.filters.update(
        name=shown_name,
        listed=lambda names: language.listed(list(names)),
        card_name=cards.card_name,
        rank_text=cards.rank_text,
        total_text=cards.total_text,
        counted=numbers.counted,
        percent=numbers.percent,
        signed=numbers.signed,
        signed_chips=numbers.signed_chips,
        chips=numbers.chips_text,
        chips_in_words=lambda amount: language.ngettext(
            "%(num)s chip", "%(num)s chips", amount / CHIP
        ),
        exact_chips=lambda amount: f"{amount / CHIP:.2f}",
        thousands=language.number,
        explained=explain,
        move_label=move_label,
        reason_in_words=reason_in_words,
    )
    app.jinja_env.globals["buy_in"] = BUY_IN
