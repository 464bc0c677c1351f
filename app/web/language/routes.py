from datetime import timedelta

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.urls import iri_to_uri

from ...typed_text import tidied
from .. import languages
from ..headers import set_cookie

blueprint = Blueprint("language", __name__)

_REMEMBERED_FOR = timedelta(days=400)


@blueprint.get("/language")
def show() -> str:
    return _render()


@blueprint.post("/language")
def choose() -> ResponseReturnValue:
    """A cookie of its own, so that it needs no table, and holds while the store is down."""
    typed = tidied(request.form.get("language", ""))
    locale = languages.nearest(typed)
    if typed and locale is None:
        return _render(refused=typed[:20]), 400
    response = redirect(_way_back(), 303)
    tag = languages.tag_of(locale) if locale else ""
    set_cookie(response, languages.COOKIE, tag, _REMEMBERED_FOR if locale else timedelta())
    return response


def _way_back() -> str:
    """Only ever to a page of this site."""
    path, mark, query = request.values.get("next", "").partition("?")
    is_own = not path.startswith("//") and current_app.url_map.bind("").test(path, "GET")
    if path.startswith("/") and is_own:
        return iri_to_uri(request.script_root + path + mark + query)
    return url_for("table.show")


def _render(refused: str | None = None) -> str:
    return render_template(
        "language/language.html",
        offered=languages.offered(),
        chosen=languages.chosen(),
        next=request.values.get("next", ""),
        way_back=_way_back(),
        refused=refused,
    )
