"""Several screens at a table: what a poll costs, how many a worker carries, and the delay."""

import asyncio
import os
import random
import re
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median, quantiles

import click
from flask import Flask
from in_process import next_form
from load import TURNS, Browser, Server, bare_app, browsers, serving
from playwright.sync_api import Page, sync_playwright
from round_trips import CARDS_FOR_HITS, HITS, find_chromium
from werkzeug.test import create_environ

from hotseat_blackjack import create_app

POLL_SECONDS = 0.5
MOVE_SECONDS = 2
PATIENCE_SECONDS = 10
SCREENS = 4
GAMES = {"classic": b"seats=5", "casino": b"seats=5&rules=casino&decks=6"}

redis_option = click.option("--redis", metavar="URL", help="A spare Redis, instead of SQLite.")


@contextmanager
def game_server(redis: str | None = None, workers: int = 1) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["BLACKJACK_DATA_DIR"] = folder
        os.environ["BLACKJACK_REDIS_URL"] = redis or ""
        os.environ["BLACKJACK_NEW_TABLE_LIMIT"] = "10000/minute"
        os.environ["BLACKJACK_PATIENCE"] = "3600"  # or an idle table's page would change
        with serving(create_app, workers) as server:
            yield server


def attribute(name: bytes, page: bytes) -> str:
    return str(re.findall(rb'data-%b="(.*?)"' % name, page)[0].decode())


def token(page: bytes) -> bytes:
    return b"turn=" + next_form(page)[1]


async def sit_down(screens: list[Browser], game: bytes) -> None:
    """The first is the host, which keeps seat 1."""
    host, *guests = screens
    await host.request("/invite", token(await host.request("/new", game)))
    code = attribute(b"code", await host.request("/invite"))
    for seat, guest in enumerate(guests, 2):
        await guest.request(f"/at/{code}", b"seat=%d" % seat)


def poll_path(page: bytes) -> str:
    return f"/changes?since={attribute(b'version', page)}"


@click.group(help=__doc__)
def main() -> None:
    pass


async def served_cpu(server: Server, browser: Browser, path: str, requests: int) -> float:
    started = server.cpu_seconds()
    for _ in range(requests):
        assert len(await browser.request(path)) <= len("ok")
    return (server.cpu_seconds() - started) / requests


def called_cpu(app: Flask, browser: Browser, path: str, requests: int) -> float:
    environ = create_environ(path, headers={"Cookie": browser.cookie.decode()})
    started = time.process_time()
    for _ in range(requests):
        assert len(b"".join(app(dict(environ), lambda *_: print))) <= len("ok")
    return (time.process_time() - started) / requests


async def compare_polls(bare: Server, game: Server, requests: int) -> None:
    apps = {bare: bare_app(), game: create_app()}
    async with browsers(bare.port, 1) as [plain], browsers(game.port, 10) as crowd:
        polls = {}
        for (name, form), screens in zip(GAMES.items(), (crowd[:5], crowd[5:]), strict=True):
            await sit_down(screens, form)
            if name == "casino":  # a dealt round is more to read than an empty felt
                for seat, screen in enumerate(screens, 1):
                    turn = token(await screen.request("/"))
                    await screen.request("/deal", b"%b&bet%d=10" % (turn, seat))
            for role, screen in zip(("host", "guest"), screens, strict=False):
                polls[f"{name} {role}"] = screen, poll_path(await screen.request("/"))

        async def cpu(server: Server, browser: Browser, path: str) -> tuple[float, float]:
            served = await served_cpu(server, browser, path, requests)
            return served, called_cpu(apps[server], browser, path, requests)

        turns: dict[str, list[list[float]]] = {name: [] for name in polls}
        for name in [*polls] * TURNS:
            units, costs = await cpu(bare, plain, "/"), await cpu(game, *polls[name])
            turns[name].append([*costs, costs[0] / units[0], costs[1] / units[1]])
    for name, figures in turns.items():
        served, called, served_ratio, called_ratio = map(median, zip(*figures, strict=True))
        print(
            f"{name:13} served {served * 1e6:4.0f} µs ({served_ratio:.2f} × bare), "
            f"without waitress {called * 1e6:4.0f} µs ({called_ratio:.2f} × bare)"
        )


@main.command()
@redis_option
@click.option("--requests", default=1500, help="In each turn.")
def poll(redis: str | None, requests: int) -> None:
    """The CPU of a poll that finds nothing at a table of five, in turns with a bare Flask route."""
    with serving(bare_app, workers=1) as bare, game_server(redis) as game:
        asyncio.run(compare_polls(bare, game, requests))


class Table:
    """Classic rounds. Each screen polls as the script does, and moves when its move is due."""

    def __init__(self, screens: list[Browser]) -> None:
        self.screens = screens
        self.moves: list[float] = []

    async def open(self) -> None:
        """Before any timing, since a crowd does not load its first pages all at once."""
        await sit_down(self.screens, b"seats=%d" % SCREENS)
        self._first_pages = [await screen.request("/") for screen in self.screens]

    async def play(self, seconds: float) -> None:
        self._move_at = time.perf_counter() + random.uniform(0, MOVE_SECONDS)
        until = time.perf_counter() + seconds
        screens = zip(self.screens, self._first_pages, strict=True)
        await asyncio.gather(*(self._follow(screen, page, until) for screen, page in screens))

    async def _follow(self, screen: Browser, page: bytes, until: float) -> None:
        await asyncio.sleep(random.uniform(0, POLL_SECONDS))
        while time.perf_counter() < until:
            is_to_deal = screen is self.screens[0] and b'data-state="over"' in page
            wait = self._move_at - time.perf_counter()
            if (is_to_deal or b'action="/stay"' in page) and wait < POLL_SECONDS:
                await asyncio.sleep(wait)
                self._move_at += MOVE_SECONDS
                page = await screen.request(next_form(page)[0], token(page))
                self.moves.append(screen.latencies[-1])
            else:
                await asyncio.sleep(POLL_SECONDS)
                page = await screen.request(poll_path(page)) or page


async def play_tables(server: Server, count: int, seconds: float) -> tuple[list[float], float]:
    """How long each move took, and the share of a core that the server used."""
    async with browsers(server.port, count * SCREENS) as crowd:
        tables = [Table(crowd[first : first + SCREENS]) for first in range(0, len(crowd), SCREENS)]
        for table in tables:
            await asyncio.wait_for(table.open(), PATIENCE_SECONDS)
        cpu = server.cpu_seconds()
        await asyncio.gather(*(table.play(seconds) for table in tables))
        share = (server.cpu_seconds() - cpu) / seconds
    return [move for table in tables for move in table.moves], share


def p99(times: list[float]) -> float:
    return quantiles(times, n=100, method="inclusive")[98]


def summary(times: list[float]) -> str:
    return f"{len(times)} moves, p50 {median(times) * 1000:.1f} ms, p99 {p99(times) * 1000:.1f} ms"


@main.command()
@redis_option
@click.option("--workers", default=1)
@click.option("--seconds", default=20.0, help="The length of each turn.")
@click.argument("tables", nargs=-1, type=int)
def crowd(redis: str | None, workers: int, seconds: float, tables: tuple[int, ...]) -> None:
    """A move's time among each number of TABLES of four screens, in turns with one table alone."""
    alone, crowds = [], []
    with game_server(redis, workers) as server:
        asyncio.run(play_tables(server, 5 * workers, 5))  # compiles the templates
        for count in tables or (30, 40, 50, 60, 70):
            alone += asyncio.run(play_tables(server, 1, seconds))[0]
            try:
                crowds.append((count, *asyncio.run(play_tables(server, count, seconds))))
            except TimeoutError:
                print(f"Of {count * SCREENS} screens, one got no answer in {PATIENCE_SECONDS} s")
    print(f"  1 table  {summary(alone)}")
    for count, moves, share in crowds:
        ratio = p99(moves) / p99(alone)
        print(f"{count:3} tables {summary(moves)} ({ratio:.1f} × alone), {share:.0%} of a core")


_PRESS = """() => {
    document.querySelector("button.hit").click();
    return Date.now();
}"""
# The card is there once it has been drawn and its flight is no longer waiting to start.
_WATCH_FOR_A_CARD = """() => {
    const cards = () => [...document.querySelectorAll('[data-seat="1"] [data-card]')];
    const before = cards().length;
    const isWaiting = ({ currentTime, effect }) => currentTime < effect.getTiming().delay;
    const deadline = Date.now() + 10000;
    window.cardCame = new Promise(function look(resolve, reject) {
        const card = cards()[before];
        if (card && !card.getAnimations().some(isWaiting)) resolve(Date.now());
        else if (Date.now() > deadline) reject(new Error("The card did not come."));
        else requestAnimationFrame(() => look(resolve, reject));
    });
}"""


def send(page: Page, route: str, **fields: str) -> None:
    turn = next_form(page.request.get("/").body())[1].decode()
    assert page.request.post(route, form={"turn": turn, **fields}).ok


def time_cards(host: Page, guest: Page, games: int) -> list[float]:
    send(host, "/new", decks="8")
    send(host, "/invite")
    code = attribute(b"code", host.request.get("/invite").body())
    times = []
    for _ in range(games):
        send(host, "/new", decks="8")
        guest.request.post(f"/at/{code}", form={"seat": "1"})
        host.goto("/")
        guest.goto("/")
        for _ in range(HITS):
            guest.wait_for_selector("html:not(.resting)")
            time.sleep(random.uniform(1, 1 + POLL_SECONDS))  # anywhere between two polls
            host.evaluate(_WATCH_FOR_A_CARD)
            pressed = guest.evaluate(_PRESS)
            times.append((host.evaluate("cardCame") - pressed) / 1000)
    return times


@main.command()
@click.option("--games", default=4, help=f"Each has {HITS} Hits.")
def delay(games: int) -> None:
    """From a press on Hit in one Chromium context to the card in another."""
    os.environ["BLACKJACK_STACKED_CARDS"] = CARDS_FOR_HITS
    with game_server() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        host, guest = (browser.new_page(base_url=f"http://127.0.0.1:{server.port}") for _ in "12")
        times = time_cards(host, guest, games)
    print(f"Median of {len(times)}: {median(times):.2f} s ({min(times):.2f} to {max(times):.2f})")


if __name__ == "__main__":
    main()
