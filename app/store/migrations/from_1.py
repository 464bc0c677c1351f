"""Format 1 to 2: a browser's one table becomes its first game, and seats become people."""

from typing import Any

from .origin import Origin

GAME_ID = "first"
"""For format 1's one table, whose logs have no game's id in their names."""
_DEALER = -1


def upgrade(body: Any, origin: Origin) -> Any:
    match origin.kind:
        case "contents":
            return {"shelf": {"running": _game(body), "games": {GAME_ID: None}}, "values": {}}
        case "rounds":
            _name_players(body["round"])
            _grade(body.get("verdicts", []), body["round"])
        case "standings":
            by_player = dict(enumerate(body))
            if origin.dealer_competes:
                by_player[_DEALER] = by_player.pop(len(body) - 1)
            return {"number": origin.position + 1, "by_player": by_player}
    return body


def _game(game: dict[str, Any]) -> dict[str, Any]:
    game |= {"id": GAME_ID, "started": None, "token": game.pop("turn")}
    _make_people(game["table"])
    _name_players(game["table"]["round"])
    _grade(game.get("verdicts", []), game["table"]["round"])
    for score in game.get("coach_scores", {}).values():
        score["right_moves"] = score.pop("best_moves")
    return game


def _make_people(table: dict[str, Any]) -> None:
    """Nobody could change seats, so a seat's number becomes its player's id."""
    names, scores, purses = table.pop("names"), table.pop("scores"), table.pop("purses", None)
    table["people"] = [
        {"id": seat, "name": name, "score": scores[seat]}
        | ({"purse": purses[seat]} if purses else {})
        for seat, name in enumerate(names)
    ]
    if not purses:
        table["dealer"] = {"id": _DEALER, "name": "Dealer", "score": scores[-1]}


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
