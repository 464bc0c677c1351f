"""Runs waitress on a listening socket, in this process or in several, until a signal stops it."""

import logging
import multiprocessing
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.process import BaseProcess
from typing import Any, NoReturn

from flask import Flask
from waitress.server import create_server

IDLE_SECONDS = 30
CONNECTIONS = 500
# Enough that an address's exports for a whole minute leave threads for other requests.
THREADS = 36
# Its socket, and the temporary files in which waitress keeps a large request and a large answer.
_FILES_A_CONNECTION = 3
# Each thread's connections to Redis, for games and for rates; then the store's and Python's own.
_OTHER_FILES = 2 * THREADS + 28
_FEWEST_CONNECTIONS = 8
_MOST_BYTES_TO_RECEIVE = 1024 * 1024
_STOP_SIGNALS = [signal.Signals[n] for n in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, n)]


def run_workers(build_app: Callable[[], Flask], listener: socket.socket, workers: int) -> None:
    _stop_on_signals()
    if workers == 1:
        make_server(build_app(), listener).run()
        return

    def start() -> BaseProcess:
        spawning = multiprocessing.get_context("spawn")
        process = spawning.Process(target=_work, args=(build_app, listener), daemon=True)
        with _terminal_signals_ignored():
            process.start()
        return process

    # When this process exits, multiprocessing terminates its daemons and waits for them.
    processes = [start() for _ in range(workers)]
    while True:
        time.sleep(1)
        processes = [process if process.is_alive() else start() for process in processes]


def make_server(app: Flask, listener: socket.socket) -> Any:
    """Make a waitress server.

    It buffers each request and answer, so a stalled client takes up no thread.
    """
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no news
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # waitress waits for room to write before it closes, so it never drops a stalled download.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, IDLE_SECONDS * 1000)
    return create_server(
        app,
        sockets=[listener],
        server_name=listener.getsockname()[0],  # an invitation's link depends on it
        threads=THREADS,
        connection_limit=_fit_connections_to_open_files(),
        asyncore_use_poll=True,
        channel_timeout=IDLE_SECONDS,
        cleanup_interval=1,
        max_request_body_size=_MOST_BYTES_TO_RECEIVE,
        log_socket_errors=False,
        clear_untrusted_proxy_headers=False,  # PROXY_HOPS decides which are believed
    )


def _fit_connections_to_open_files() -> int:
    """Raise the limit on open files if possible, and return how many connections fit.

    When it runs out of files, waitress spins on a connection that it cannot accept.
    """
    if sys.platform == "win32":  # which does not count sockets as files
        return CONNECTIONS
    import resource

    wanted = _OTHER_FILES + CONNECTIONS * _FILES_A_CONNECTION
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed, most = (
        wanted if n == resource.RLIM_INFINITY else min(n, wanted) for n in (soft, hard)
    )
    if allowed < most:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
            allowed = most
    return max((allowed - _OTHER_FILES) // _FILES_A_CONNECTION, _FEWEST_CONNECTIONS)


def _work(build_app: Callable[[], Flask], listener: socket.socket) -> None:
    threading.Thread(target=_stop_with_the_parent, daemon=True).start()
    server = make_server(build_app(), listener)
    # Until now SIGTERM just kills, since an import can swallow the exit that `_stop` raises.
    signal.signal(signal.SIGTERM, _stop)
    server.run()


def _stop_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)


@contextmanager
def _terminal_signals_ignored() -> Iterator[None]:
    """Ignore Ctrl-C and hang-ups while a worker starts, so that only its parent stops it."""
    numbers = [number for number in _STOP_SIGNALS if number is not signal.SIGTERM]
    handlers = {number: signal.signal(number, signal.SIG_IGN) for number in numbers}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def _stop_on_signals() -> None:
    for number in _STOP_SIGNALS:
        is_under_nohup = number.name == "SIGHUP" and signal.getsignal(number) is signal.SIG_IGN
        if not is_under_nohup:
            signal.signal(number, _stop)


def _stop(*_: object) -> NoReturn:
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)  # a second one must not cut short the closing
    sys.exit(0)
