"""`blackjack backup` and `blackjack restore`."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from ..narration.numbers import counted
from ..settings import read_settings
from ..store import backups
from ..store.opening import explaining_redis_url

_FILE = click.Path(dir_okay=False, allow_dash=True)
_PIPE = "-"
_WAY_THROUGH = "`blackjack restore --allow-damage` restores it; only what is damaged is lost."


@click.command()
@click.argument("file", type=_FILE)
def backup(file: str) -> None:
    """Copy every game into the new FILE, or with - to standard output. Safe while people play."""
    is_piped = file == _PIPE
    name = "standard output" if is_piped else file
    with _games() as place, _on_disk(file) as path:
        sessions, damage = backups.back_up(place, path, name)
        if is_piped:
            with path.open("rb") as copy:
                shutil.copyfileobj(copy, sys.stdout.buffer)
            sys.stdout.buffer.flush()
    browsers = counted(sessions, "browser")
    click.echo(f"Copied the games of {browsers} from {place} to {name}.", err=is_piped)
    if not sessions:
        raise click.ClickException("It holds no games. Is it the right store? Keep older backups.")
    if damage:
        problem = f"The store is damaged, and so is the copy: {damage}. Keep your older backups."
        raise click.ClickException(f"{problem}\n{_WAY_THROUGH}")


@click.command()
@click.argument("file", type=_FILE)
@click.option("--yes", is_flag=True, help="Replace the games that are there without asking.")
@click.option("--allow-damage", is_flag=True, help="Restore it even if parts of it are damaged.")
def restore(file: str, yes: bool, allow_damage: bool) -> None:
    """Put the games of the backup FILE, or with - of standard input, in place.

    With SQLite, stop the server first.
    """
    is_piped = file == _PIPE
    name = "standard input" if is_piped else file

    def confirm() -> None:
        if yes:
            return
        if is_piped:  # so no answer can be typed
            raise click.ClickException(f"{place} holds games already. Add --yes to replace them.")
        click.confirm(f"{place} holds games already. Replace them all, for good?", abort=True)

    with _games() as place, _on_disk(file) as path:
        if is_piped:
            with path.open("wb") as copy:
                shutil.copyfileobj(sys.stdin.buffer, copy)
        sessions, damage = backups.restore(path, name, place, confirm, allow_damage)
    click.echo(f"Restored the games of {counted(sessions, 'browser')} into {place}.")
    if damage:
        click.echo(f"Warning: {damage}.", err=True)


@contextmanager
def _games() -> Iterator[backups.Place]:
    """Give the store that the settings name, and show a failure as one message."""
    settings = read_settings({})
    place: backups.Place = backups.DataFolder(settings["DATA_DIR"])
    if settings["REDIS_URL"]:
        with explaining_redis_url():
            from ..store.redis_backups import RedisGames

            place = RedisGames(settings["REDIS_URL"], settings["REDIS_CHECK"])
    try:
        yield place
    except backups.DamagedBackupError as error:
        raise click.ClickException(f"{error}\n{_WAY_THROUGH}") from None
    except backups.BackupError as error:
        raise click.ClickException(str(error)) from None


@contextmanager
def _on_disk(file: str) -> Iterator[Path]:
    """Yield the backup's path. SQLite cannot use a pipe, so a piped one gets a temporary file."""
    if file != _PIPE:
        yield Path(file)
        return
    try:
        with TemporaryDirectory() as folder:
            yield Path(folder, "backup")
    except OSError as error:
        raise click.ClickException(f"Cannot pass the backup on: {error.strerror}.") from None
