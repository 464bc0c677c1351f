"""The standings over the latest rounds, as lines for an SVG chart."""

from collections.abc import Callable
from typing import NamedTuple

from ...engine.casino.chips import CasinoPlayer
from ...engine.players import Player
from ...game.records import Standings
from ...narration.language import number
from ...narration.numbers import signed_chips
from ...store.history import Gap, History

ROUNDS = 200


class Line(NamedTuple):
    name: str
    standings: dict[int, int]
    """By the round after which they held."""

    @property
    def points(self) -> str:
        return " ".join(f"{round},{standing}" for round, standing in self.standings.items())

    @property
    def values(self) -> list[int]:
        return list(self.standings.values())


class Chart(NamedTuple):
    rounds: range
    lines: list[Line]
    gaps: list[int]
    """The rounds whose standings cannot be read."""
    unit: str
    """A code for what a standing counts."""
    write: Callable[[int], str]
    """Puts a standing into words."""

    @property
    def top(self) -> int:
        return max(max(line.values) for line in self.lines)

    @property
    def bottom(self) -> int:
        return min(min(line.values) for line in self.lines)

    @property
    def view_box(self) -> str:
        """In rounds and standings. The drawing is mirrored, so that more is higher."""
        height = max(self.top - self.bottom, 1)
        return f"{self.rounds.start - 1} {-self.bottom - height} {len(self.rounds)} {height}"


_UNITS: dict[type[Player], tuple[str, Callable[[int], str]]] = {
    Player: ("wins", number),
    CasinoPlayer: ("chips", signed_chips),
}


def standings_chart(history: History) -> Chart:
    table, shown = history.game.table, history.all_rounds[-ROUNDS:]
    read = list(history.standings(history.all_rounds[-ROUNDS - 1 :]))
    gaps = [record.number for record in read if isinstance(record, Gap)]
    records = [record for record in read if isinstance(record, Standings)]
    played = [each for each in table.everyone if each.has_played] or table.everyone
    lines = [_line(player, records, shown, gaps) for player in played]
    return Chart(shown, lines, gaps, *_UNITS[table.player_type])


def _line(player: Player, records: list[Standings], shown: range, gaps: list[int]) -> Line:
    """What the player gained in the rounds shown, from when they joined if that was later."""
    standings = {r.number: r.by_player[player.id] for r in records if player.id in r.by_player}
    first = min(standings, default=0)
    if first in shown and first - 1 not in gaps:
        standings = {first - 1: 0} | standings
    standings.setdefault(shown[-1], player.standing)
    start = standings[min(standings)]
    return Line(player.name, {round: standing - start for round, standing in standings.items()})
