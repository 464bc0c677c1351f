"""What translation adds to a move's CPU: each language, in turns with an app that has none."""

import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from flask import Flask
from in_process import Game, make_app

from hotseat_blackjack.narration.language import ENGLISH
from hotseat_blackjack.web import i18n

MOVES = 1000
HEADERS = ("en-GB,en;q=0.9", "es-ES,es;q=0.9", "fr-FR", "de-DE", "zh-CN,zh;q=0.9", "ar-EG")


def without_translation(app: Flask) -> None:
    app.jinja_env.add_extension("jinja2.ext.i18n")
    app.jinja_env.install_null_translations(newstyle=True)
    i18n._add_filters(app)
    app.jinja_env.filters.update(tag=str, own_name=str)
    app.jinja_env.globals.update(page_locale=lambda: ENGLISH.locale, language_url=str)


def main(folder: Path) -> None:
    with patch("hotseat_blackjack.web.i18n.init_app", without_translation):
        plain = make_app(folder)
    app = make_app(folder)
    setups = {"none": (plain, "en")} | {header: (app, header) for header in HEADERS}
    chances = {name: SimpleNamespace(token_bytes=Random(0).randbytes) for name in setups}
    games, cpu = {}, Counter[str]()
    for move in range(MOVES):
        for name, setup in setups.items():
            # All get the same shoes, and so the same pages.
            with patch("hotseat_blackjack.engine.shoe.secrets", chances[name]):
                games[name] = games.get(name) or Game(*setup)
                started = time.process_time()
                games[name].move()
            cpu[name] += (time.process_time() - started) * (move > 20)
    for name, seconds in cpu.items():
        print(
            f"{name:16} {1000 * seconds / MOVES:.2f} ms a move, {seconds / cpu['none']:.3f} times"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
