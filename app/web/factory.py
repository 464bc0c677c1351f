"""Puts the app together."""

from collections.abc import Mapping
from typing import Any

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from ..settings import read_settings
from ..store.opening import open_store
from ..store.session import GameSessionInterface
from . import (
    assets,
    errors,
    filters,
    guards,
    headers,
    health,
    languages,
    logs,
    manifest,
    notices,
    rates,
)
from .count_drills import routes as count_drills
from .counting import routes as counting
from .games import routes as games
from .history import routes as history
from .invitations import routes as invitations
from .language import routes as language
from .players import routes as players
from .practice import routes as practice
from .rules import routes as rules
from .setup import routes as setup
from .shuffle import routes as shuffle
from .strategy import routes as strategy
from .table import routes as table


def build_app(config: Mapping[str, Any]) -> Flask:
    app = Flask(
        __name__,
        template_folder=assets.folder("templates"),
        static_folder=assets.folder("static"),
        static_url_path=assets.static_url_path(),
    )
    app.config.update(read_settings(config))
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.session_interface = GameSessionInterface(app, open_store(app.config))
    if hops := app.config["PROXY_HOPS"]:
        # Each proxy adds to X-Forwarded-For, but the other headers hold one value.
        proxied = ProxyFix(app.wsgi_app, x_for=hops, x_proto=1, x_host=1, x_prefix=1)
        app.wsgi_app = proxied  # type: ignore[method-assign]
    # Flask runs after_request hooks last to first, so the headers go on an error page too.
    for part in (headers, languages, assets, errors, filters, guards, logs, notices, rates):
        part.init_app(app)
    pages = (table, setup, players, invitations, games, rules, history, shuffle, language)
    lessons = (strategy, practice, counting, count_drills)
    for area in (*pages, *lessons, health, manifest):
        app.register_blueprint(area.blueprint)
    return app
