"""What the history page shows."""

from typing import NamedTuple

from ...coach.verdicts import Verdict
from ...engine import Hand
from ...game.game import AnyTable
from ...game.records import RoundRecord
from ...narration.coach import wording_for
from ...narration.names import shown_name
from ...narration.story import Narrator, move_name
from ...store.history import Gap, History
from ..paging import Paging
from ..standings import standings_chart

ROUNDS_PER_PAGE = 10


class PlayedHand(NamedTuple):
    name: str
    hand: Hand
    moves: list[str]
    verdicts: list[Verdict]


class PlayedRound(NamedTuple):
    number: int
    record: RoundRecord | None
    """None if it cannot be read."""
    results: list[str]
    hands: list[PlayedHand]


class HistoryPage:
    def __init__(self, history: History, paging: Paging) -> None:
        table = history.game.table
        self.rules = table.rules
        self.people = table.everyone
        self.away = table.away
        self.wording = wording_for(table.rules)
        self.chart = standings_chart(history)
        self.paging = paging
        self.rounds = [_played(each, table) for each in history.rounds(paging.numbers)]


def _played(record: RoundRecord | Gap, table: AnyTable) -> PlayedRound:
    if isinstance(record, Gap):
        return PlayedRound(record.number, None, [], [])
    round, names = record.round, table.names_in(record.round)
    hands = [
        PlayedHand(
            names[place.seat],
            hand,
            [move_name(move, round, place.seat) for move in round.moves_at(place.seat, place.hand)],
            record.verdicts_at(place.seat, place.hand),
        )
        for place, hand in round.hands()
    ]
    results = Narrator(tuple(map(shown_name, names)), round).results()
    return PlayedRound(record.number, record, results, hands)
