"""`blackjack serve`: the app on waitress."""

import socket
from datetime import datetime
from functools import partial
from ipaddress import ip_address
from urllib.parse import quote

import click
from flask import Flask, Response, request

from .. import create_app
from ..addresses import Address, http_url, network_addresses
from ..web.logs import without_codes
from .workers import run_workers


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
@click.option("--access-log", is_flag=True, help="Print a line for each request.")
def serve(host: str, port: int, workers: int, access_log: bool) -> None:
    """Serve the game to browsers. Settings come from BLACKJACK_* variables."""
    # A wrong setting is then one line from here, instead of a traceback from every worker.
    app = create_app()
    store = "Redis" if app.config["REDIS_URL"] else app.config["DATA_DIR"]
    with _listen(host.strip().strip("[]"), port) as listener:
        here, *elsewhere = _urls(ip_address(listener.getsockname()[0]), port)
        click.echo(f"Serving blackjack on {here} with its games in {store} (Ctrl-C stops it)")
        for url in elsewhere:
            click.echo(f"From a phone or another computer: {url}")
        run_workers(partial(_build_app, access_log), listener, workers)


def _urls(bound: Address, port: int) -> list[str]:
    """Return the URLs to print, this machine's first. Browsers refuse 0.0.0.0 and ::."""
    if not bound.is_unspecified:
        return [http_url(bound, port)]
    loopback = ip_address("::1" if bound.version == 6 else "127.0.0.1")
    addresses = [loopback, *network_addresses()]
    return [http_url(address, port) for address in addresses if address.version == bound.version]


def _build_app(access_log: bool) -> Flask:
    app = create_app()
    if access_log:
        app.after_request(_log_request)
    return app


def _log_request(response: Response) -> Response:
    """Print one line for a request, without its query or headers, which may hold secrets."""
    when = datetime.now().astimezone().isoformat(timespec="seconds")
    sent = (request.remote_addr or "-", request.method, without_codes(request.path))
    click.echo(f"{when} {' '.join(quote(text, safe='/:') for text in sent)} {response.status_code}")
    return response


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise click.ClickException(f"Cannot listen on {host} port {port}: {cause}.") from None
