"""The standings over the latest rounds, as lines for an SVG chart."""

from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from ..engine.casino.chips import CHIP, CasinoPlayer
from ..engine.players import Player
from ..game.records import Standings
from ..narration.language import number
from ..narration.numbers import signed_chips
from ..store.history import Gap, History

ROUNDS = 200
_STEPS = 4


class Line(NamedTuple):
    player_id: int
    name: str
    standings: dict[int, int]
    """The standing after each round, by the round's number."""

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
    unit_size: int
    """The standing that is written as 1."""

    @property
    def scale(self) -> range:
        """Return the axis marks: round values at even steps, always including zero."""
        values = [value for line in self.lines for value in line.values]
        lowest, highest = min(0, *values), max(0, *values)
        steps = (self.unit_size * digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(step for step in steps if step * _STEPS >= highest - lowest)
        bottom = lowest // step * step
        return range(bottom, max(highest, bottom + step) + step, step)

    @property
    def view_box(self) -> str:
        """Return the SVG's viewBox in rounds and standings, flipped so that more is higher."""
        bottom, top = self.scale[0], self.scale[-1]
        return f"{self.rounds.start - 1} {-top} {len(self.rounds)} {top - bottom}"


_UNITS: dict[type[Player], tuple[str, Callable[[int], str], int]] = {
    Player: ("wins", number, 1),
    CasinoPlayer: ("chips", signed_chips, CHIP),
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
    """Return the player's gains over the rounds shown, or since they joined."""
    standings = {r.number: r.by_player[player.id] for r in records if player.id in r.by_player}
    first = min(standings, default=0)
    if first in shown and first - 1 not in gaps:
        standings = {first - 1: 0} | standings
    standings.setdefault(shown[-1], player.result)
    start = standings[min(standings)]
    gains = {round: standing - start for round, standing in standings.items()}
    return Line(player.id, player.name, gains)
