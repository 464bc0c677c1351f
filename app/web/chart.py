"""The standings over the latest rounds, as lines for an SVG chart."""

from typing import NamedTuple

from ..store.history import History

ROUNDS = 200
_STEPS = [f"{step},%d" for step in range(ROUNDS + 1)]


class Line(NamedTuple):
    points: str
    first: int
    last: int
    lowest: int
    highest: int


class Chart(NamedTuple):
    first_round: int
    last_round: int
    lines: list[Line]
    bottom: int
    top: int


def standings_chart(history: History) -> Chart | None:
    """Each line starts from where its seat stood before the first round shown."""
    if not history.all_rounds:
        return None
    standings = list(history.standings(history.all_rounds[-ROUNDS - 1 :]))
    if len(history.all_rounds) <= ROUNDS:
        standings.insert(0, (0,) * len(standings[0]))
    points = " ".join(_STEPS[: len(standings)])
    lines = [
        Line(points % values, values[0], values[-1], min(values), max(values))
        for values in zip(*standings, strict=True)
    ]
    shown = history.all_rounds[-ROUNDS:]
    bottom, top = min(line.lowest for line in lines), max(line.highest for line in lines)
    return Chart(shown[0] + 1, shown[-1] + 1, lines, bottom, top)
