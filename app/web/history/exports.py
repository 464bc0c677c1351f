"""The history as JSON, as CSV and as a workbook, each written piece by piece."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any, TypeVar

import msgspec
from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

from ...game.game import AnyTable
from ...game.records import RoundRecord, shoe_record
from ...narration.cards import rank_text
from ...store.history import Gap, History
from .entries import Entry, amounts_at, people_entry, round_entry, rules_entry

T = TypeVar("T")

EXPORT_FORMAT = 1
_PIECES_PER_CHUNK = 100
_BYTES_PER_CHUNK = 64 * 1024
_ROWS_PER_SHEET = 2**20 - 1  # all that a sheet holds under its heading
_WIDE_COLUMNS = {"name", "cards", "moves", "best_moves", "verdicts"}
# A spreadsheet splits at the separator of its own language, even within quotes.
_AFTER_A_SEPARATOR = re.compile(r"(?<=[,;\t])")
_FORMULA = re.compile(r'[\s"]*[=+\-@]')
# What a spreadsheet would turn into an error, a truth value, a number, a date or a time.
_NOT_READ_AS_TEXT = re.compile(
    r"""\#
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
    columns = _columns(history)
    # The byte-order mark is how Excel knows that the file is UTF-8.
    yield f"{','.join(columns)}\r\n".encode("utf-8-sig")
    for chunk in _chunks(_rows(history)):
        text = io.StringIO()
        rows = (row | {"name": _as_text(row.get("name", ""))} for row in chunk)
        csv.DictWriter(text, columns, extrasaction="ignore").writerows(rows)
        yield text.getvalue().encode()


def xlsx_export(history: History | None) -> Iterator[bytes]:
    """Build the workbook on disk, yielding empty chunks until it is ready to send."""
    columns = _columns(history)
    with TemporaryDirectory() as folder, TemporaryFile() as file:
        with Workbook(file, {"constant_memory": True, "tmpdir": folder}) as workbook:
            sheet, line = _add_sheet(workbook, columns), 0
            for chunk in _chunks(_rows(history)):
                for row in chunk:
                    if line == _ROWS_PER_SHEET:
                        sheet, line = _add_sheet(workbook, columns), 0
                    line += 1
                    _write_row(sheet, line, map(row.get, columns))
                yield b""
        file.seek(0)
        yield from iter(partial(file.read, _BYTES_PER_CHUNK), b"")


def _add_sheet(workbook: Workbook, columns: list[str]) -> Worksheet:
    sheet = workbook.add_worksheet()
    for place, column in enumerate(columns):
        sheet.set_column(place, place, 22 if column in _WIDE_COLUMNS else 11)
    sheet.write_row(0, 0, columns, workbook.add_format({"bold": True}))
    sheet.freeze_panes(1, 0)
    return sheet


def _write_row(sheet: Worksheet, line: int, values: Iterable[object]) -> None:
    """Write each cell with its type, since `write` would turn some text into formulas or links."""
    for place, value in enumerate(values):
        if isinstance(value, int | float):
            sheet.write_number(line, place, value)
        elif value:
            sheet.write_string(line, place, str(value))


def _columns(history: History | None) -> list[str]:
    return [
        *("round", "seat", "name", "hand", "cards", "total", "moves", "outcome"),
        *(amounts_at(history.game.table) if history else ()),
        *("best_moves", "shoe", "stacked", "player", "verdicts"),
    ]


def _rows(history: History | None) -> Iterator[Entry]:
    if history:
        for record in history.rounds(history.all_rounds):
            yield from _rows_of(record, history.game.table)


def _readable(records: Iterable[T | Gap], lost: list[int]) -> Iterator[T]:
    """Yield the readable records, and add the numbers of the others to `lost`."""
    for record in records:
        if isinstance(record, Gap):
            lost.append(record.number)
        else:
            yield record


def _rows_of(record: RoundRecord | Gap, table: AnyTable) -> Iterator[Entry]:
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
            "cards": " ".join(rank_text(card) + card[1] for card in hand["cards"]),
            "moves": " ".join(hand["moves"]),
            "best_moves": _for_each_move(hand, "best"),
            "verdicts": _for_each_move(hand, "verdict"),
            "shoe": entry["shoe"],
            "stacked": "yes" if entry["stacked"] else "no",
        }


def _for_each_move(hand: Entry, field: str) -> str:
    """Return one verdict field for each move, with "?" where the coach did not see the move."""
    judged = {verdict["move_number"]: verdict[field] for verdict in hand["verdicts"]}
    numbers = range(1, len(hand["moves"]) + 1) if judged else ()
    return " ".join(judged.get(number, "?") for number in numbers)


def _as_text(name: str) -> str:
    """Add apostrophes so that a spreadsheet cannot read a name as a formula, number or date."""
    parts = _AFTER_A_SEPARATOR.split(name)
    text = "".join(f"'{part}" if _reads_as(_FORMULA, part) else part for part in parts)
    needs_mark = not text.startswith("'") and _reads_as(_NOT_READ_AS_TEXT, name)
    return f"'{text}" if needs_mark else text


def _reads_as(pattern: re.Pattern[str], text: str) -> bool:
    return bool(pattern.match(unicodedata.normalize("NFKC", text)))


def _json_items(items: Iterable[object]) -> Iterator[bytes]:
    separator = b"\n"
    for chunk in _chunks(items):
        yield separator + b",\n".join(map(msgspec.json.encode, chunk))
        separator = b",\n"


def _chunks(pieces: Iterable[Any]) -> Iterator[list[Any]]:
    remaining = iter(pieces)
    while chunk := list(islice(remaining, _PIECES_PER_CHUNK)):
        yield chunk
