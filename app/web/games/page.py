"""What the list of games shows."""

from datetime import datetime
from typing import NamedTuple

from ...engine.players import leaders, standings_of
from ...engine.rules import Rules
from ...store.format import UnreadableError
from ...store.repository import ConflictError, Snapshot


class Summary(NamedTuple):
    names: tuple[str, ...]
    rules: Rules
    started: datetime | None
    rounds: int
    winners: list[str]
    leaders: list[str]
    house_took_everything: bool


class Listed(NamedTuple):
    id: str
    is_running: bool
    summary: Summary | None
    """None if the game cannot be read."""


def listed(snapshot: Snapshot, game_id: str) -> Listed:
    try:
        game = snapshot.game(game_id)
    except (UnreadableError, ConflictError):
        return Listed(game_id, False, None)
    table = game.table
    ahead = leaders(standings_of(table.competitors, bool(table.rules.match)))
    summary = Summary(
        table.names,
        table.rules,
        game.started,
        table.finished_rounds,
        [player.name for player in table.match_winners],
        [player.name for player in table.competitors if player.id in ahead],
        table.house_took_everything,
    )
    return Listed(game_id, game is snapshot.shelf.running, summary)


def oldest_to_forget(snapshot: Snapshot) -> Listed | None:
    game_id = snapshot.shelf.oldest_to_forget
    return listed(snapshot, game_id) if game_id else None
