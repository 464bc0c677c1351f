"""`blackjack backup` and `blackjack restore`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from ..narration.numbers import counted
from ..settings import read_settings
from ..store import backups

_FILE = click.Path(dir_okay=False, path_type=Path)
_WAY_THROUGH = "`blackjack restore --allow-damage` restores it; only what is damaged is lost."


@click.command()
@click.argument("file", type=_FILE)
def backup(file: Path) -> None:
    """Copy every game into the new FILE. Safe while people play."""
    with _data_folder() as folder:
        sessions, damage = backups.back_up(folder, file)
    click.echo(f"Copied the games of {counted(sessions, 'browser')} from {folder} to {file}.")
    if damage:
        click.echo(f"Warning: the store is damaged, and so is the copy: {damage}.", err=True)
        click.echo(_WAY_THROUGH, err=True)


@click.command()
@click.argument("file", type=_FILE)
@click.option("--yes", is_flag=True, help="Replace the games that are there without asking.")
@click.option("--allow-damage", is_flag=True, help="Restore it even if parts of it are damaged.")
def restore(file: Path, yes: bool, allow_damage: bool) -> None:
    """Put the games of the backup FILE in place. Stop the server first."""
    with _data_folder() as folder:
        question = f"{folder} holds games already. Replace them all, for good?"
        sessions, damage = backups.restore(
            file, folder, lambda: yes or click.confirm(question, abort=True), allow_damage
        )
    click.echo(f"Restored the games of {counted(sessions, 'browser')} into {folder}.")
    if damage:
        click.echo(f"Warning: {damage}.", err=True)


@contextmanager
def _data_folder() -> Iterator[Path]:
    settings = read_settings({})
    if settings["REDIS_URL"]:
        raise click.ClickException(
            "The games are in Redis, so use its own tools: redis-cli --rdb FILE makes a backup, "
            "and Redis loads one named dump.rdb when it starts."
        )
    try:
        yield settings["DATA_DIR"]
    except backups.DamagedBackupError as error:
        raise click.ClickException(f"{error}\n{_WAY_THROUGH}") from None
    except backups.BackupError as error:
        raise click.ClickException(str(error)) from None
