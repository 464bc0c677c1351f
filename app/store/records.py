"""What goes into a table's logs when a round or a shoe is finished."""

from enum import StrEnum
from typing import Any

from msgspec import Struct

from ..coach.advice import Verdict
from ..engine.cards import Card
from ..engine.hands import Hand
from ..engine.payouts import BetHand
from ..engine.round import Round
from ..engine.shoe import cards_numbered
from .sitting import AnyTable, Sitting


class Log(StrEnum):
    ROUNDS = "rounds"
    SHOES = "shoes"
    # Apart from the rounds, so that a chart of 200 of them need not read their cards.
    STANDINGS = "standings"


class RoundRecord(Struct, frozen=True, omit_defaults=True):
    round: Round[Hand | BetHand]
    shoe: int
    stacked: bool = False
    verdicts: tuple[Verdict, ...] = ()

    def verdicts_at(self, seat: int, hand: int) -> list[Verdict]:
        return [
            verdict for verdict in self.verdicts if (verdict.seat, verdict.hand) == (seat, hand)
        ]


class ShoeRecord(Struct, frozen=True):
    number: int
    fingerprint: str
    decks: int
    key: str | None
    """In hex; None while the shoe can still deal."""
    stacked: bool
    dealt: tuple[Card, ...]
    """The cards that its finished rounds took."""
    discards: int
    """If it ran dry, how many of the first cards dealt were shuffled to go on; else 0."""


Standings = tuple[int, ...]
Record = RoundRecord | ShoeRecord | Standings


def finished_rounds(table: AnyTable) -> int:
    return table.round.number - (not table.round.over)


def finished_shoes(table: AnyTable) -> int:
    return table.shoe.number - (not table.shoe_is_finished)


def shoe_record(table: AnyTable) -> ShoeRecord:
    shoe, over = table.shoe, table.round.over
    return ShoeRecord(
        number=shoe.number,
        fingerprint=shoe.fingerprint,
        decks=shoe.decks,
        key=shoe.key.hex() if table.shoe_is_finished else None,
        stacked=shoe.stacked,
        dealt=cards_numbered(shoe.order[: shoe.dealt if over else shoe.discards]),
        discards=shoe.discards if over and shoe.ran_dry else 0,
    )


def new_records(before: Sitting | None, after: Sitting) -> dict[Log, Record]:
    """What the change from `before` (None for a new table) to `after` finished."""
    table = after.table
    records: dict[Log, Record] = {}
    if finished_rounds(table) > (finished_rounds(before.table) if before else 0):
        round: Round[Any] = table.round
        records[Log.ROUNDS] = RoundRecord(
            round, table.shoe.number, table.shoe.stacked, after.verdicts
        )
        records[Log.STANDINGS] = table.standings()
    if finished_shoes(table) > (finished_shoes(before.table) if before else 0):
        records[Log.SHOES] = shoe_record(table)
    return records
