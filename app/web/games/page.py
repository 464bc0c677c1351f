"""What the list of games shows."""

from datetime import datetime
from typing import NamedTuple

from flask import render_template
from wtforms.form import BaseForm

from ...engine.players import leaders
from ...engine.rules import Rules
from ...game.shelf import MOST_GAMES
from ...store.format import UnreadableError
from ...store.session import ConflictError
from .. import current


class Summary(NamedTuple):
    names: tuple[str, ...]
    rules: Rules
    started: datetime | None
    rounds: int
    winners: list[str]
    leaders: list[str]


class Listed(NamedTuple):
    id: str
    is_running: bool
    summary: Summary | None
    """None if the game cannot be read."""


def listed(game_id: str) -> Listed:
    try:
        game = current.game_called(game_id)
    except (UnreadableError, ConflictError):
        return Listed(game_id, False, None)
    table = game.table
    ahead = leaders({player.id: player.standing for player in table.competitors})
    summary = Summary(
        table.names,
        table.rules,
        game.started,
        table.finished_rounds,
        [player.name for player in table.match_winners],
        [player.name for player in table.competitors if player.id in ahead],
    )
    return Listed(game_id, game is current.game(), summary)


def next_to_go() -> Listed | None:
    """The game that one more would push out."""
    game_id = current.shelf().next_to_go
    return listed(game_id) if game_id else None


def render_games(refused: BaseForm | None = None) -> str:
    shelf = current.shelf()
    return render_template(
        "games/games.html",
        games=[listed(game_id) for game_id in reversed(shelf.games)],
        token=shelf.running and shelf.running.token,
        refused=refused,
        most=MOST_GAMES,
    )
