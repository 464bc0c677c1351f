"""Turns records into the documented JSON that the exports and the shuffle check use."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import asdict

from ...coach.verdicts import Verdict
from ...engine import CasinoRules, Hand
from ...engine.casino.chips import CHIP
from ...game.game import AnyTable
from ...game.records import RoundRecord

Entry = dict[str, Any]

# The chip columns that a rule set has, and how to read each from a player's hand.
_AMOUNTS: dict[str, dict[str, Callable[[Any], int]]] = {
    CasinoRules.name: {
        "bet": lambda hand: hand.bet,
        "insurance": lambda hand: hand.insurance or 0,
        "net": lambda hand: hand.net,
    }
}


def amounts_at(table: AnyTable) -> dict[str, Callable[[Any], int]]:
    return _AMOUNTS.get(table.rules.name, {})


def rules_entry(table: AnyTable) -> Entry:
    return {"name": table.rules.name, **asdict(table.rules)}


def people_entry(table: AnyTable) -> list[Entry]:
    seats = {player: seat for seat, player in enumerate(table.round.players, start=1)}
    return [
        {"player": p.id + 1, "name": p.name, "seat": seats.get(p.id), "computer": p.is_computer}
        for p in table.people
    ]


def round_entry(record: RoundRecord, table: AnyTable) -> Entry:
    round, names = record.round, table.names_in(record.round)
    hands = [
        {
            "seat": place.seat + 1,
            "name": names[place.seat],
            "player": round.players[place.seat] + 1,
            "hand": place.hand + 1,
            **_hand_entry(hand),
            "moves": round.moves_at(place.seat, place.hand),
            **{column: _in_chips(amount(hand)) for column, amount in amounts_at(table).items()},
            "verdicts": [
                _verdict_entry(verdict) for verdict in record.verdicts_at(place.seat, place.hand)
            ],
        }
        for place, hand in round.hands()
    ]
    return {
        "number": round.number,
        "shoe": record.shoe,
        "stacked": record.stacked,
        "hands": hands,
        "dealer": _hand_entry(round.dealer),
    }


def _hand_entry(hand: Hand) -> Entry:
    return {"cards": hand.cards, "total": hand.total, "outcome": hand.outcome}


def _verdict_entry(verdict: Verdict) -> Entry:
    return {
        "move_number": verdict.step + 1,
        "move": verdict.move,
        "verdict": verdict.grade,
        "best": verdict.best,
        "cost": verdict.cost,
        "approximate": verdict.approximate,
    }


def _in_chips(amount: int) -> float:
    return amount / CHIP if amount % CHIP else amount // CHIP
