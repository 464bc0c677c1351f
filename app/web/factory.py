"""Puts the app together."""

from collections.abc import Mapping
from typing import Any

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from ..settings import read_settings
from ..store.session import TableSessionInterface
from . import assets, errors, guards, health, history, play, rates, rendering, setup
from .headers import with_headers
from .stores import open_store


def build_app(config: Mapping[str, Any]) -> Flask:
    app = Flask(
        __name__,
        template_folder=assets.folder("templates"),
        static_folder=assets.folder("static"),
    )
    app.config.update(read_settings(config))
    app.session_interface = TableSessionInterface(app, open_store(app.config))
    wsgi_app = with_headers(app.wsgi_app)
    if hops := app.config["PROXY_HOPS"]:
        # Each proxy adds to X-Forwarded-For, but the other headers hold one value.
        wsgi_app = ProxyFix(wsgi_app, x_for=hops, x_proto=1, x_host=1, x_prefix=1)
    app.wsgi_app = wsgi_app  # type: ignore[method-assign, assignment]
    for part in (guards, rates, rendering, errors):
        part.install(app)
    for routes in (play, setup, history, health):
        app.register_blueprint(routes.blueprint)
    return app
