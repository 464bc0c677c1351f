"""What the list of games shows."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from ...engine.players import Player, leaders, standings_of
from ...engine.rules import Rules
from ...store.format import UnreadableError
from ...store.repository import ConflictError, Snapshot


class Summary(NamedTuple):
    names: tuple[str, ...]
    people: list[Player]
    """Those in the running, best first."""
    rules: Rules
    started: datetime | None
    rounds: int
    winners: list[str]
    leaders: list[str]
    house_took_everything: bool

    @property
    def age(self) -> timedelta | None:
        """Shown in place of the time of day, which would need the reader's time zone."""
        return max(datetime.now(UTC) - self.started, timedelta()) if self.started else None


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
    people = table.competitors
    if table.match_won_by:
        people = tuple(p for p in table.everyone if p.has_played or p.id in table.match_won_by)
    summary = Summary(
        tuple(person.name for person in people if not person.is_dealer),
        sorted(people, key=lambda each: (each.id not in table.match_won_by, -each.standing)),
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
