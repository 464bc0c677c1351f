"""The history as JSON and as CSV, each written piece by piece."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, TypeVar

import msgspec

from ...game.game import AnyTable
from ...game.records import RoundRecord, shoe_record
from ...narration.cards import rank_text
from ...store.history import Gap, History
from .entries import Entry, amounts_at, people_entry, round_entry, rules_entry

T = TypeVar("T")

EXPORT_FORMAT = 1
_PIECES_PER_CHUNK = 100
# What a spreadsheet would run as a formula, or turn into something other than text.
_NOT_READ_AS_TEXT = re.compile(
    r"""[=+\-@\#]
    | (true|false) $
    | (?=.*\d) (          # digits, among nothing but the parts of numbers, dates and times
        [\W\d] | [ap]\.?m? | [et年月日時分秒]
        | (jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz]) [^\W\d]*+
        | (mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun) (day)?
    )+ $""",
    re.IGNORECASE | re.VERBOSE,
)


def json_export(history: History | None) -> Iterator[bytes]:
    head: Entry = {"format": EXPORT_FORMAT}
    rounds: Iterable[object] = ()
    shoes: Iterable[object] = ()
    lost_rounds: list[int] = []
    lost_shoes: list[int] = []
    if history:
        table = history.game.table
        head |= {"players": table.names, "people": people_entry(table), "rules": rules_entry(table)}
        records = _readable(history.rounds(history.all_rounds), lost_rounds)
        rounds = (round_entry(record, table) for record in records)
        in_use = [] if table.shoe_is_finished else [shoe_record(table)]
        shoes = chain(_readable(history.shoes(history.all_shoes), lost_shoes), in_use)
    yield msgspec.json.encode(head).removesuffix(b"}") + b',"rounds":['
    yield from _json_items(rounds)
    yield b'],"shoes":['
    yield from _json_items(shoes)
    tail = {"unreadable_rounds": lost_rounds, "unreadable_shoes": lost_shoes}
    yield b"]," + msgspec.json.encode(tail).removeprefix(b"{") + b"\n"


def csv_export(history: History | None) -> Iterator[bytes]:
    columns = ["round", "seat", "name", "hand", "cards", "total", "moves", "outcome"]
    rows: Iterable[Entry] = ()
    if history:
        table = history.game.table
        columns += amounts_at(table)
        records = history.rounds(history.all_rounds)
        rows = (row for record in records for row in _csv_rows(record, table))
    columns += ["best_moves", "shoe", "stacked", "player", "verdicts"]
    # The byte-order mark is how Excel knows that the file is UTF-8.
    yield f"{','.join(columns)}\r\n".encode("utf-8-sig")
    for chunk in _chunks(rows):
        text = io.StringIO()
        csv.DictWriter(text, columns, extrasaction="ignore").writerows(chunk)
        yield text.getvalue().encode()


def _readable(records: Iterable[T | Gap], lost: list[int]) -> Iterator[T]:
    """Passes over the gaps, adding their numbers to `lost`."""
    for record in records:
        if isinstance(record, Gap):
            lost.append(record.number)
        else:
            yield record


def _csv_rows(record: RoundRecord | Gap, table: AnyTable) -> Iterator[Entry]:
    if isinstance(record, Gap):
        yield {"round": record.number, "outcome": "unreadable"}
        return
    entry = round_entry(record, table)
    dealer = {
        "seat": "dealer",
        "player": "dealer",
        "name": "Dealer",
        "hand": 1,
        "moves": [],
        "verdicts": [],
    }
    for hand in (*entry["hands"], dealer | entry["dealer"]):
        yield hand | {
            "round": entry["number"],
            "name": _as_text(hand["name"]),
            "cards": " ".join(rank_text(card) + card[1] for card in hand["cards"]),
            "moves": " ".join(hand["moves"]),
            "best_moves": _for_each_move(hand, "best"),
            "verdicts": _for_each_move(hand, "verdict"),
            "shoe": entry["shoe"],
            "stacked": "yes" if entry["stacked"] else "no",
        }


def _for_each_move(hand: Entry, field: str) -> str:
    """In step with the hand's moves, with "?" for any that the coach did not see."""
    judged = {verdict["move_number"]: verdict[field] for verdict in hand["verdicts"]}
    numbers = range(1, len(hand["moves"]) + 1) if judged else ()
    return " ".join(judged.get(number, "?") for number in numbers)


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
