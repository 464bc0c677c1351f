"""What the benchmarks share for playing through Flask's test client."""

import re
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from flask import Flask

from hotseat_blackjack import create_app

_TURN = re.compile(rb'name="turn" value="(.*?)"')


def next_form(page: bytes) -> tuple[str, bytes]:
    """The route and token for a player who hits below 17, and never insures."""
    [turn, *_] = _TURN.findall(page)
    if b'formaction="/decline"' in page:
        return "/decline", turn
    acting = re.search(rb'aria-current="true".*?data-total="(\d+)"', page, re.DOTALL)
    return "/play-again" if not acting else "/hit" if int(acting[1]) < 17 else "/stay", turn


def make_app(folder: Path, redis_url: str | None = None) -> Flask:
    return create_app({"DATA_DIR": folder, "REDIS_URL": redis_url, "NEW_TABLE_LIMIT": "off"})


class Game:
    def __init__(self, app: Flask, language: str = "en") -> None:
        self.client = app.test_client()
        self.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = language
        self.page = self.client.post("/new", follow_redirects=True).data

    @property
    def round(self) -> int:
        return int(re.findall(rb"<title>Round ([\d,]+)", self.page)[0].replace(b",", b""))

    def move(self) -> None:
        """A move and its page, in one request, as the script sends it."""
        route, turn = next_form(self.page)
        prefer = {"Prefer": "return=representation"}
        answer = self.client.post(route, data={"turn": turn.decode(), "bet1": "1"}, headers=prefer)
        assert answer.headers["Content-Location"] == "/"
        self.page = answer.data

    def start_another(self, **fields: str) -> None:
        form = {"turn": next_form(self.page)[1].decode(), **fields}
        self.page = self.client.post("/new", data=form, follow_redirects=True).data

    def play_to(self, round: int) -> "Game":
        while self.round < round:
            self.move()
        return self


def seconds(action: Callable[[], Any]) -> float:
    started = time.perf_counter()
    action()
    return time.perf_counter() - started
