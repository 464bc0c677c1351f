"""What goes into a game's logs when a round or a shoe is finished. Records count from 1."""

from enum import StrEnum
from typing import Any

from msgspec import Struct

from ..coach.verdicts import Verdict
from ..engine.cards import Card
from ..engine.casino.payouts import BetHand
from ..engine.hands import Hand
from ..engine.round import Round
from ..engine.shoe import cards_numbered
from .game import AnyTable, Game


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

    @property
    def number(self) -> int:
        return self.round.number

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


class Standings(Struct, frozen=True):
    number: int
    """The number of the round that led to these standings."""
    by_player: dict[int, int]


Record = RoundRecord | ShoeRecord | Standings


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


def finished_since(before: Game | None, game: Game) -> dict[Log, Record]:
    """Return records for any round or shoe that ended since `before` (None for a new game)."""
    table = game.table
    records: dict[Log, Record] = {}
    if table.finished_rounds > (before.table.finished_rounds if before else 0):
        round: Round[Any] = table.round
        standings = {player.id: player.result for player in table.everyone}
        records[Log.ROUNDS] = RoundRecord(
            round, table.shoe.number, table.shoe.stacked, game.verdicts
        )
        records[Log.STANDINGS] = Standings(round.number, standings)
    if table.finished_shoes > (before.table.finished_shoes if before else 0):
        records[Log.SHOES] = shoe_record(table)
    return records
