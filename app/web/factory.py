"""Puts the app together."""

from collections.abc import Mapping, MutableMapping
from typing import Any

from flask import Flask
from flask.templating import Environment
from werkzeug.middleware.proxy_fix import ProxyFix

from ..settings import read_settings
from ..store.opening import open_store
from ..store.session import GameSessionInterface
from . import errors, http, i18n, learn, limits, logs, notices, pages
from .browser import browser
from .games import routes as games
from .history import routes as history
from .sharing import routes as sharing
from .table import routes as table


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Return a plain dict. Jinja's ChainMap is slow, and every import of macros walks it."""
        return {**self.globals, **(d or {})}


def build_app(config: Mapping[str, Any]) -> Flask:
    app = Flask(
        __name__,
        template_folder=http.folder("templates"),
        static_folder=http.folder("static"),
        static_url_path=http.static_url_path(),
    )
    app.config.update(read_settings(config))
    app.jinja_environment = _Templates
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.session_interface = GameSessionInterface(app, open_store(app.config))
    http.compress_answers(app)  # first, so that it runs after every other hook
    if hops := app.config["PROXY_HOPS"]:
        # Each proxy adds to X-Forwarded-For, but the other headers hold one value.
        proxied = ProxyFix(app.wsgi_app, x_for=hops, x_proto=1, x_host=1, x_prefix=1)
        app.wsgi_app = proxied  # type: ignore[method-assign]
    # Flask runs after_request hooks last to first, so the headers go on an error page too.
    for part in (i18n, http, errors, logs, notices, limits):
        part.init_app(app)
    app.jinja_env.globals["has_a_game"] = lambda: browser.has_a_game
    for routes in (table, games, sharing, history, learn, pages):
        app.register_blueprint(routes.blueprint)
    return app
