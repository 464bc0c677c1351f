"""The `blackjack` command."""

import os
import sys

import click

from .backups import backup, restore
from .play import play
from .serve import serve


@click.group(
    commands=[play, serve, backup, restore],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="hotseat-blackjack", prog_name="blackjack")
def blackjack() -> None:
    """Hotseat Blackjack: serve the game, play it here, or back it up."""


def main() -> None:
    try:
        blackjack()
    except OSError as error:  # such as a full disk; click itself deals with a closed pipe
        # Or Python would try again to write what is buffered, and complain, as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        sys.exit(f"Error: {error.strerror or error}.")
