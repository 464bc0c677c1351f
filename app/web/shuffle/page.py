"""What the page of finished shoes shows. The checking is done by the script that it offers."""

from typing import NamedTuple

from msgspec.structs import asdict

from ...check import ShoeCheck, check_shoe
from ...game.records import RoundRecord, ShoeRecord
from ...store.history import Gap, History
from ..history.entries import round_entry, rules_entry
from ..paging import Paging

SHOES_PER_PAGE = 5


class FinishedShoe(NamedTuple):
    number: int
    record: ShoeRecord | None = None
    """None if it cannot be read."""
    check: ShoeCheck | None = None
    unreadable_round: int | None = None
    """Why there is no check, unless the shoe was stacked."""


class ShufflePage:
    def __init__(self, history: History, paging: Paging) -> None:
        self.view = history.game.table.view()
        self.token = history.game.token
        self.paging = paging
        self.shoes = [_checked(shoe, history) for shoe in history.shoes(self.paging.numbers)]


def _checked(shoe: ShoeRecord | Gap, history: History) -> FinishedShoe:
    if isinstance(shoe, Gap):
        return FinishedShoe(shoe.number)
    if shoe.stacked:
        return FinishedShoe(shoe.number, shoe)
    table, records = history.game.table, history.rounds_dealt_by(shoe.number)
    rounds = [round_entry(record, table) for record in records if isinstance(record, RoundRecord)]
    check = check_shoe(asdict(shoe), rounds, rules_entry(table))
    gaps = [record.number for record in records if isinstance(record, Gap)]
    if gaps and check.problems:  # which is then no sign of cheating
        return FinishedShoe(shoe.number, shoe, unreadable_round=gaps[0])
    return FinishedShoe(shoe.number, shoe, check)
