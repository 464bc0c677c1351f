"""`blackjack serve`: the app on granian."""

import socket
import threading
import time
from collections.abc import Callable, Iterable
from functools import partial
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import click

from .. import create_app

# Enough that a slow export or a hung store leaves threads for other requests.
THREADS_PER_WORKER = 4
_TRIES_FOR_A_TURN = 5
_SECONDS_BETWEEN_TRIES = 0.01
_SECONDS_TO_FINISH = 5


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
@click.option(
    "--workers",
    default=1,
    show_default=True,
    type=click.IntRange(1, 256),
    help="Processes; one for each core is plenty.",
)
def serve(host: str, port: int, workers: int) -> None:
    """Serve the game to browsers. Settings come from BLACKJACK_* variables."""
    # A wrong setting is then one line from here, instead of a traceback from every worker.
    create_app()
    run_server(create_app, _free_address(host.strip().strip("[]"), port), port, workers)


def run_server(
    factory: Callable[[], WSGIApplication], address: str, port: int, workers: int
) -> None:
    # Imported here so that the other commands start quickly.
    from granian.constants import Interfaces
    from granian.log import LogLevels
    from granian.server import Server

    server = Server(
        "hotseat-blackjack",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        workers=workers,
        blocking_threads=THREADS_PER_WORKER,
        websockets=False,
        log_level=LogLevels.error,
        respawn_failed_workers=True,
        workers_kill_timeout=_SECONDS_TO_FINISH,
    )
    url = f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
    server.on_startup(lambda: click.echo(f"Serving blackjack on {url} (Ctrl-C stops it)"))
    server.serve(target_loader=partial(_taking_turns, factory), wrap_loader=False)


def _taking_turns(factory: Callable[[], WSGIApplication]) -> WSGIApplication:
    """The app, with a request stepping aside briefly while another is being answered.

    Threads that run side by side trade the GIL and the CPU's cache at every call to the store.
    The wait is short, so a request that is stuck holds up no other for long.
    """
    app, running = factory(), threading.Lock()

    def take_turn(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        for _ in range(_TRIES_FOR_A_TURN):
            if running.acquire(blocking=False):
                try:
                    return app(environ, start_response)
                finally:
                    running.release()
            # Not queueing on the lock lets the thread that is running keep its warm core.
            time.sleep(_SECONDS_BETWEEN_TRIES)
        return app(environ, start_response)

    return take_turn


def _free_address(host: str, port: int) -> str:
    """The host as an IP address. granian would share a taken port with another granian."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as trial:
            address: str = trial.getsockname()[0]
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise click.ClickException(f"Cannot listen on {host} port {port}: {cause}.") from None
    return address
