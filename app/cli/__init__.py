"""The `blackjack` command."""

import click

from .backups import backup, restore
from .play import play
from .serve import serve


@click.group(
    commands=[play, serve, backup, restore],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="hotseat-blackjack", prog_name="blackjack")
def main() -> None:
    """Hotseat Blackjack: a table that two people share."""
