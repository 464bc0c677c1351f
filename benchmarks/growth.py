"""Whether a long history or a full store makes anything slower. Both sides are timed in turns."""

import secrets
import tempfile
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import click
import psutil
from flask import Flask
from in_process import Game, make_app, seconds
from tqdm import tqdm

from hotseat_blackjack.game.records import Log
from hotseat_blackjack.game.saved_games import MOST_GAMES
from hotseat_blackjack.game.state import Update
from hotseat_blackjack.learning.lessons import Topic
from hotseat_blackjack.learning.practice import Learner
from hotseat_blackjack.learning.progress import MOST_LEARNERS
from hotseat_blackjack.store.base import Write
from hotseat_blackjack.store.history import log_name

Actions = list[Callable[[], Any]]


def compare(label: str, small: Actions, large: Actions) -> None:
    times = [(seconds(a), seconds(b)) for a, b in zip(small, large, strict=True)]
    first, second = (median(column) * 1000 for column in zip(*times, strict=True))
    print(f"{label}: {second:.2f} ms against {first:.2f} ms, ratio {second / first:.2f}")


def long_history(app: Flask) -> None:
    old = Game(app)
    for round in tqdm(range(100, 10_002, 100), "rounds", unit_scale=100, leave=False):
        old.play_to(round + 1)
    young = [Game(app).play_to(11) for _ in range(100)]
    pages = [partial(game.client.get, "/history") for game in young] * 10
    compare(
        "History page, round 10,000 against 10", pages, [partial(old.client.get, "/history")] * 1000
    )
    compare("Move, round 10,000 against 10", [game.move for game in young] * 10, [old.move] * 1000)


def with_learners(game: Game, count: int) -> Game:
    """Give the browser that many learners, the first seat's among them, each knowing the chart."""
    repository = game.client.application.session_interface.repository
    snapshot = repository.load(game.client.get_cookie("blackjack").value)
    for number in range(count):
        learner = Learner(f"Player {number + 1}", known=frozenset(Topic.ALL.spots))
        update = Update(snapshot.state, progress=snapshot.learners().after_drill(learner))
        snapshot = repository.update(snapshot, lambda _, update=update: update)
    return game


def kept_games(app: Flask) -> None:
    alone, collector = Game(app), Game(app)
    for _ in tqdm(range(MOST_GAMES - 2), "games", leave=False):
        collector.play_to(2).start_another()
    with_learners(alone, 1)
    with_learners(collector, MOST_LEARNERS)
    sizes = f"{MOST_GAMES:,} games and {MOST_LEARNERS} learners against one of each"
    compare(f"Move, {sizes}", [alone.move] * 1000, [collector.move] * 1000)
    for game in (alone, collector):
        game.start_another(rules="casino", coach="after", seats="1")
    compare(f"Coached casino move, {sizes}", [alone.move] * 1000, [collector.move] * 1000)


def with_tables(app: Flask, tables: int) -> list[Game]:
    """100 games to play, among copies that make up the number."""
    games = [Game(app).play_to(2) for _ in range(100)]
    store = app.session_interface.store
    session_id = games[0].client.get_cookie("blackjack").value
    stored = app.session_interface.repository.load(session_id)
    names = [log_name(stored.state.running.id, log) for log in Log]
    logs = {name: store.read_log(session_id, name, range(1))[0] for name in names}
    copy = Write(None, stored.raw, timedelta(hours=1), logs)
    for _ in tqdm(range(tables - len(games)), "tables", leave=False):
        store.save(secrets.token_urlsafe(32), copy)
    return games


def megabytes() -> float:
    return psutil.Process().memory_info().rss / 1e6


@click.command(help=__doc__)
@click.option(
    "--redis", metavar="URL", help="A spare Redis, without a database number; 1 to 3 get used."
)
def main(redis: str | None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        apps = [make_app(Path(folder, str(n)), redis and f"{redis}/{n}") for n in (1, 2, 3)]
        kept_games(apps[0])
        long_history(apps[0])
        few, before = with_tables(apps[1], 100), megabytes()
        many = with_tables(apps[2], 100_000)
        compare(
            "Move, 100,000 tables against 100",
            [g.move for g in few] * 20,
            [g.move for g in many] * 20,
        )
        print(f"Memory: {before:.0f} MB before the 100,000 tables, {megabytes():.0f} MB after")


if __name__ == "__main__":
    main()
