"""The history as JSON and as CSV, each written piece by piece."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any

import msgspec

from ...engine import CasinoRules, Hand
from ...engine.casino.chips import CHIP
from ...game.game import AnyTable
from ...game.records import RoundRecord, shoe_record
from ...narration import rank_text
from ...store.history import History

EXPORT_FORMAT = 1
_PIECES_PER_CHUNK = 100
# The chip columns that a rule set has, and how to read each from a player's hand.
_AMOUNTS: dict[str, dict[str, Callable[[Any], int]]] = {
    CasinoRules.name: {
        "bet": lambda hand: hand.bet,
        "insurance": lambda hand: hand.insurance or 0,
        "net": lambda hand: hand.net,
    }
}
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_READ_AS_TEXT = re.compile(
    r"""[=+\-@]
    | [\d\s.,:/%$()e+-]* \d [\s.%)]* $
    | (true|false) $
    | (jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec) [a-z]* [\s/-]+ \d+ $""",
    re.IGNORECASE | re.VERBOSE,
)


def json_export(history: History | None) -> Iterator[bytes]:
    head: dict[str, Any] = {"format": EXPORT_FORMAT}
    rounds: Iterable[object] = ()
    shoes: Iterable[object] = ()
    if history:
        table = history.game.table
        rules = {"name": table.rules.name, **msgspec.structs.asdict(table.rules)}
        head |= {"players": table.names, "rules": rules}
        rounds = _round_entries(history)
        in_use = [] if table.shoe_is_finished else [shoe_record(table)]
        shoes = chain(history.shoes(history.all_shoes), in_use)
    yield msgspec.json.encode(head).removesuffix(b"}") + b',"rounds":['
    yield from _json_items(rounds)
    yield b'],"shoes":['
    yield from _json_items(shoes)
    yield b"]}\n"


def csv_export(history: History | None) -> Iterator[bytes]:
    columns = ["round", "seat", "name", "hand", "cards", "total", "moves", "outcome"]
    rows: Iterable[dict[str, Any]] = ()
    if history:
        columns += _AMOUNTS.get(history.game.table.rules.name, {})
        rows = chain.from_iterable(map(_csv_rows, _round_entries(history)))
    columns += ["best_moves", "shoe", "stacked"]
    # The byte-order mark is how Excel knows that the file is UTF-8.
    yield f"{','.join(columns)}\r\n".encode("utf-8-sig")
    for chunk in _chunks(rows):
        text = io.StringIO()
        csv.DictWriter(text, columns, extrasaction="ignore").writerows(chunk)
        yield text.getvalue().encode()


def _round_entries(history: History) -> Iterator[dict[str, Any]]:
    for record in history.rounds(history.all_rounds):
        yield _round_entry(record, history.game.table)


def _round_entry(record: RoundRecord, table: AnyTable) -> dict[str, Any]:
    round, amounts = record.round, _AMOUNTS.get(table.rules.name, {})
    hands = [
        {
            "seat": place.seat + 1,
            "name": table.names_in(round)[place.seat],
            "hand": place.hand + 1,
            **_hand_entry(hand),
            "moves": round.moves_at(place.seat, place.hand),
            **{column: _in_chips(amount(hand)) for column, amount in amounts.items()},
            "verdicts": [
                {"move": v.move, "best": v.best, "cost": v.cost, "approximate": v.approximate}
                for v in record.verdicts_at(place.seat, place.hand)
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


def _hand_entry(hand: Hand) -> dict[str, Any]:
    return {"cards": hand.cards, "total": hand.total, "outcome": hand.outcome}


def _in_chips(amount: int) -> float:
    return amount / CHIP if amount % CHIP else amount // CHIP


def _csv_rows(entry: dict[str, Any]) -> Iterator[dict[str, Any]]:
    dealer = {"seat": "dealer", "name": "Dealer", "hand": 1, "moves": [], "verdicts": []}
    for hand in (*entry["hands"], dealer | entry["dealer"]):
        yield hand | {
            "round": entry["number"],
            "name": _as_text(hand["name"]),
            "cards": " ".join(rank_text(card) + card[1] for card in hand["cards"]),
            "moves": " ".join(hand["moves"]),
            "best_moves": " ".join(verdict["best"] for verdict in hand["verdicts"]),
            "shoe": entry["shoe"],
            "stacked": "yes" if entry["stacked"] else "no",
        }


def _as_text(name: str) -> str:
    return f"'{name}" if _NOT_READ_AS_TEXT.match(unicodedata.normalize("NFKC", name)) else name


def _json_items(items: Iterable[object]) -> Iterator[bytes]:
    separator = b"\n"
    for chunk in _chunks(items):
        yield separator + b",\n".join(map(msgspec.json.encode, chunk))
        separator = b",\n"


def _chunks(pieces: Iterable[Any]) -> Iterator[list[Any]]:
    remaining = iter(pieces)
    while chunk := list(islice(remaining, _PIECES_PER_CHUNK)):
        yield chunk
