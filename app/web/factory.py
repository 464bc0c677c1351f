"""Puts the app together."""

from collections.abc import Mapping
from typing import Any

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from ..settings import read_settings
from ..store.opening import open_store
from ..store.session import GameSessionInterface
from . import errors, http, i18n, limits, logs, notices, pages
from .games import routes as games
from .history import routes as history
from .learn import routes as learn
from .sharing import routes as sharing
from .table import routes as table


def build_app(config: Mapping[str, Any]) -> Flask:
    app = Flask(
        __name__,
        template_folder=http.folder("templates"),
        static_folder=http.folder("static"),
        static_url_path=http.static_url_path(),
    )
    app.config.update(read_settings(config))
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.session_interface = GameSessionInterface(app, open_store(app.config))
    if hops := app.config["PROXY_HOPS"]:
        # Each proxy adds to X-Forwarded-For, but the other headers hold one value.
        proxied = ProxyFix(app.wsgi_app, x_for=hops, x_proto=1, x_host=1, x_prefix=1)
        app.wsgi_app = proxied  # type: ignore[method-assign]
    # Flask runs after_request hooks last to first, so the headers go on an error page too.
    for part in (i18n, http, errors, logs, notices, limits):
        part.init_app(app)
    for routes in (table, games, sharing, history, learn, pages):
        app.register_blueprint(routes.blueprint)
    return app
