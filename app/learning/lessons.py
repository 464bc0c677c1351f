"""The lessons of the course, and the rules to remember that each one works out from the chart."""

from collections import defaultdict
from enum import StrEnum
from typing import NamedTuple

from ..coach.chart import Cell, Chart
from ..coach.spots import ALL_ROWS, ROWS, UP_CARDS, Spot


class Topic(StrEnum):
    """What a set of hands is about."""

    HARD = "hard"
    EASY = "easy"
    DOUBLE = "double"
    SOFT = "soft"
    PAIR = "pair"
    ALL = "all"
    MISTAKES = "mistakes"

    @property
    def rows(self) -> list[str]:
        return LESSONS.get(self, ALL_ROWS)

    @property
    def spots(self) -> list[str]:
        return [str(Spot(row, up_card)) for row in self.rows for up_card in UP_CARDS]


LESSONS = {
    Topic.HARD: [f"hard-{total}" for total in range(12, 17)],
    Topic.EASY: ["hard-7", "hard-8", "hard-17", "hard-18", "pair-T"],
    Topic.DOUBLE: ["hard-9", "hard-10", "hard-11"],
    Topic.SOFT: ROWS["soft"],
    # Two tens come up twice as often as all other pairs together, and would crowd them out.
    Topic.PAIR: [row for row in ROWS["pair"] if row != "pair-T"],
}
"""The chart's rows in each lesson. The hands that come up most often are first."""


class Rule(NamedTuple):
    """Rows of one kind that the chart plays in the same way."""

    rows: tuple[str, ...]
    cells: tuple[Cell, ...]
    """In the order of UP_CARDS."""


def rules_to_remember(chart: Chart, topic: Topic) -> list[Rule]:
    alike: dict[tuple[str, tuple[Cell, ...]], list[str]] = defaultdict(list)
    for row in topic.rows:
        alike[row.partition("-")[0], chart[row]].append(row)
    return [Rule(tuple(rows), cells) for (_kind, cells), rows in alike.items()]
