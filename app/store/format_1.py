"""Turns format 1's JSON into today's as it is read.

Nothing is migrated in bulk. A session's value is rewritten by its next save, and log entries
stay as they are for good, so there is no long pause and no half-way state.
"""

import zlib
from typing import Any

import msgspec
from msgspec import Raw, Struct

from ..engine.events import DEALER
from ..game.game import Game
from ..game.records import Log

GAME_ID = "first"
"""For format 1's one table, whose logs have no game's id in their names."""


class _Envelope(Struct):
    crc32: int
    sitting: Raw


def contents(stored: bytes) -> bytes:
    envelope = msgspec.json.decode(stored, type=_Envelope)
    if envelope.crc32 != zlib.crc32(memoryview(envelope.sitting)):
        raise ValueError("wrong checksum")
    game = msgspec.json.decode(envelope.sitting)
    game |= {"id": GAME_ID, "started": None, "token": game.pop("turn")}
    _make_people(game["table"])
    _name_players(game["table"]["round"])
    _grade(game.get("verdicts", []), game["table"]["round"])
    for score in game.get("coach_scores", {}).values():
        score["right_moves"] = score.pop("best_moves")
    return msgspec.json.encode({"shelf": {"running": game, "games": {GAME_ID: None}}})


def record(stored: bytes, game: Game, log: Log, position: int) -> bytes:
    record = msgspec.json.decode(stored)["record"]
    if log is Log.ROUNDS:
        _name_players(record["round"])
        _grade(record.get("verdicts", []), record["round"])
    elif log is Log.STANDINGS:
        by_player = dict(enumerate(record))
        if game.table.house:
            by_player[DEALER] = by_player.pop(len(record) - 1)
        record = {"number": position + 1, "by_player": by_player}
    return msgspec.json.encode(record)


def _make_people(table: dict[str, Any]) -> None:
    """Nobody could change seats, so a seat's number becomes its player's id."""
    names, scores, purses = table.pop("names"), table.pop("scores"), table.pop("purses", None)
    table["people"] = [
        {"id": seat, "name": name, "score": scores[seat]}
        | ({"purse": purses[seat]} if purses else {})
        for seat, name in enumerate(names)
    ]
    if not purses:
        table["dealer"] = {"id": DEALER, "name": "Dealer", "score": scores[-1]}


def _name_players(round: dict[str, Any]) -> None:
    round["players"] = list(range(len(round["seats"])))


def _grade(verdicts: list[dict[str, Any]], round: dict[str, Any]) -> None:
    """Verdicts did not say which move they were for, so each takes the latest that fits."""
    moved = [event for event in round["events"] if event["type"] == "moved"]
    for verdict in reversed(verdicts):
        while any(moved[-1][field] != verdict[field] for field in ("seat", "hand", "move")):
            moved.pop()
        own = moved.pop()
        verdict["step"] = sum((e["seat"], e["hand"]) == (own["seat"], own["hand"]) for e in moved)
        verdict["grade"] = "best" if verdict["move"] == verdict["best"] else "mistake"
