"""The pages that need no table: rules, language, the manifest and the health check."""

from datetime import timedelta
from typing import Literal

from flask import (
    Blueprint,
    Response,
    abort,
    current_app,
    jsonify,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue
from werkzeug.urls import iri_to_uri

from ..engine import CasinoRules, ClassicRules
from ..engine.casino.chips import BETS
from ..game.game import TABLE_TYPES
from ..typed_text import tidied
from . import i18n, limits
from .access import anyone
from .browser import browser
from .http import set_cookie
from .setup import RulesForm

blueprint = Blueprint("pages", __name__)


def _render_rules(
    rules: ClassicRules | CasinoRules, source: Literal["table", "form", "standard"]
) -> str:
    others = [other for other in TABLE_TYPES if other != rules.name]
    return render_template(
        f"pages/{rules.name}.html", rules=rules, source=source, others=others, bets=BETS
    )


@blueprint.get("/rules")
@blueprint.get("/rules/<rule_set>")
def rules(rule_set: str | None = None) -> str:
    """Show the running table's rules, or the standard rules of the named rule set."""
    game = browser.game
    own = game.table.rules if game else None
    name = rule_set or (own or ClassicRules).name
    if name not in TABLE_TYPES:
        abort(404)
    if own and own.name == name:
        return _render_rules(own, "table")
    return _render_rules(TABLE_TYPES[name].rules_type(), "standard")


@blueprint.get("/new/rules")
def new_games_rules() -> str:
    """Show the rules that are chosen on the set-up form, which the query repeats."""
    return _render_rules(RulesForm(request.args).chosen_rules(), "form")


_REMEMBERED_FOR = timedelta(days=400)


@blueprint.get("/language")
def language() -> str:
    return _render_languages()


@blueprint.post("/language")
@anyone
def choose_language() -> ResponseReturnValue:
    """Keep the language in its own cookie, which works with no table and with the store down."""
    typed = tidied(request.form.get("language", ""))
    locale = i18n.nearest(typed)
    if typed and locale is None:
        return _render_languages(refused=typed[:20]), 400
    response = redirect(_way_back(), 303)
    tag = i18n.tag_of(locale) if locale else ""
    set_cookie(response, i18n.COOKIE, tag, _REMEMBERED_FOR if locale else timedelta())
    return response


def _way_back() -> str:
    """Return the `next` address if it is a page of this site, or else the table's."""
    path, mark, query = request.values.get("next", "").partition("?")
    is_own = not path.startswith("//") and current_app.url_map.bind("").test(path, "GET")
    if path.startswith("/") and is_own:
        return iri_to_uri(request.script_root + path + mark + query)
    return url_for("table.show")


def _render_languages(refused: str | None = None) -> str:
    return render_template(
        "pages/language.html",
        offered=i18n.offered(),
        chosen=i18n.chosen(),
        next=request.values.get("next", ""),
        way_back=_way_back(),
        refused=refused,
    )


_NIGHT = "#101a17"
_ICONS = {192: "any", 512: "any maskable"}


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    response = jsonify(
        name="Hotseat Blackjack",
        short_name="Blackjack",
        start_url=url_for("table.show"),
        scope=url_for("table.show"),
        display="standalone",
        background_color=_NIGHT,
        theme_color=_NIGHT,
        icons=[
            {
                "src": url_for("static", filename=f"img/icon-{size}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for size, purpose in _ICONS.items()
        ],
    )
    response.mimetype = "application/manifest+json"
    return response


@blueprint.get("/healthz")
def healthz() -> Response:
    browser.store.check()
    limits.check_counting()
    return Response("ok\n", mimetype="text/plain")
