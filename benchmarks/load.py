"""Tables play classic rounds over HTTP; a bare Flask route is loaded in turns with them.

A request is a move with its page, as the script sends it. Both are served with the settings of
`blackjack serve`, on loopback. CPU time is the server's processes', without Redis's own.
"""

import asyncio
import gzip
import multiprocessing
import os
import re
import socket
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from statistics import median, quantiles
from typing import NamedTuple

import click
import psutil
from flask import Flask
from in_process import next_form

from hotseat_blackjack import create_app
from hotseat_blackjack.cli.workers import run_workers

TURNS = 5
WARM_UP_SECONDS = 2


class Server(NamedTuple):
    port: int
    process: psutil.Process

    def processes(self) -> list[psutil.Process]:
        return [self.process, *self.process.children()]

    def cpu_seconds(self) -> float:
        return sum(sum(worker.cpu_times()[:2]) for worker in self.processes())


class Result(NamedTuple):
    cpu: float
    rate: float
    p50: float
    p99: float


class Browser:
    """Just enough HTTP to leave the CPU to the server."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer, self.cookie = reader, writer, b""
        self.latencies: list[float] = []

    async def request(self, path: str, form: bytes | None = None) -> bytes:
        lines = [b"%b %b HTTP/1.1" % (b"GET" if form is None else b"POST", path.encode())]
        lines += [b"Host: 127.0.0.1", b"Accept-Encoding: gzip, deflate", b"Cookie: " + self.cookie]
        if form is not None:
            lines += [b"Content-Type: application/x-www-form-urlencoded"]
            lines += [b"Content-Length: %d" % len(form), b"Sec-Fetch-Site: same-origin"]
            lines += [b"Prefer: return=representation"]
        started = time.perf_counter()
        self._writer.write(b"\r\n".join([*lines, b"", form or b""]))
        head = await self._reader.readuntil(b"\r\n\r\n")
        body = await self._reader.readexactly(int(re.findall(rb"Content-Length: (\d+)", head)[0]))
        self.latencies.append(time.perf_counter() - started)
        assert head.startswith((b"HTTP/1.1 200", b"HTTP/1.1 303")), head
        assert b"?notice=" not in head, head
        self.cookie = self.cookie or b"".join(re.findall(rb"blackjack=[^;]+", head))
        return gzip.decompress(body) if b"Content-Encoding: gzip" in head else body


Visit = Callable[[Browser, float], Awaitable[None]]


def bare_app() -> Flask:
    app = Flask("bare")
    app.add_url_rule("/", view_func=lambda: "ok")
    return app


async def fetch_bare_route(browser: Browser, until: float) -> None:
    while time.perf_counter() < until:
        await browser.request("/")


def playing(coach: str) -> Visit:
    async def play(browser: Browser, until: float) -> None:
        page = await browser.request("/new", f"coach={coach}".encode())
        while time.perf_counter() < until:
            route, turn = next_form(page)
            page = await browser.request(route, b"turn=" + turn)

    return play


@asynccontextmanager
async def browsers(port: int, tables: int) -> AsyncIterator[list[Browser]]:
    streams = [await asyncio.open_connection("127.0.0.1", port) for _ in range(tables)]
    yield [Browser(*stream) for stream in streams]
    for _, writer in streams:
        writer.close()


async def measure(server: Server, visit: Visit, tables: int, seconds: float) -> Result:
    async with browsers(server.port, tables) as crowd:
        cpu, started = server.cpu_seconds(), time.perf_counter()
        await asyncio.gather(*(visit(browser, started + seconds) for browser in crowd))
        cpu, elapsed = server.cpu_seconds() - cpu, time.perf_counter() - started
    latencies = [latency for browser in crowd for latency in browser.latencies]
    cuts = quantiles(latencies, n=100)
    return Result(cpu / len(latencies), len(latencies) / elapsed, cuts[49], cuts[98])


@contextmanager
def serving(factory: Callable[[], Flask], workers: int) -> Iterator[Server]:
    listener = socket.create_server(("127.0.0.1", 0))
    process = multiprocessing.Process(target=run_workers, args=(factory, listener, workers))
    process.start()
    try:
        yield Server(listener.getsockname()[1], psutil.Process(process.pid))
    finally:
        process.terminate()
        process.join()


@click.command(help=__doc__)
@click.option("--redis", metavar="URL", help="A spare Redis to use instead of SQLite.")
@click.option("--tables", default=50, help="How many play at once.")
@click.option("--workers", default=1)
@click.option("--seconds", default=3.0, help="The length of each turn.")
def main(redis: str | None, tables: int, workers: int, seconds: float) -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["BLACKJACK_DATA_DIR"] = folder
        os.environ["BLACKJACK_REDIS_URL"] = redis or ""
        os.environ["BLACKJACK_NEW_TABLE_LIMIT"] = "10000/minute"  # on, as in real use
        with serving(bare_app, workers) as bare, serving(create_app, workers) as game:
            loads = {
                "bare route": (bare, fetch_bare_route),
                "coach off": (game, playing("off")),
                "coach before": (game, playing("before")),
            }
            for load in loads.values():
                asyncio.run(measure(*load, tables, WARM_UP_SECONDS))
            turns = [
                {name: asyncio.run(measure(*load, tables, seconds)) for name, load in loads.items()}
                for _ in range(TURNS)
            ]
            memory = max(worker.memory_info().rss for worker in game.processes())
    for name in loads:
        cpu, rate, p50, p99 = map(median, zip(*(turn[name] for turn in turns), strict=True))
        ratio = median(turn[name].cpu / turn["bare route"].cpu for turn in turns)
        print(
            f"{name:12} {cpu * 1e6:5.0f} µs CPU ({ratio:.2f} × bare) {rate:6.0f} requests/s "
            f"p50 {p50 * 1000:.1f} ms, p99 {p99 * 1000:.1f} ms"
        )
    print(f"Largest worker: {memory / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
