"""`blackjack serve`: the app on granian."""

import socket
from collections.abc import Callable
from wsgiref.types import WSGIApplication

import click

from .. import create_app

# Enough that a slow export or a hung store leaves threads for other requests.
THREADS_PER_WORKER = 4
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
    server.serve(target_loader=factory, wrap_loader=False)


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
