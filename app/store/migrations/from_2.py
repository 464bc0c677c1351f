"""Format 2 to 3: a game loses its screen's state and its sentences; practice gets a struct."""

import json
from typing import Any

from .origin import Origin

Json = dict[str, Any]


def upgrade(body: Any, origin: Origin) -> Any:
    match origin.kind:
        case "contents":
            return _contents(body)
        case "game":
            typed = body["typed_bets"]
            _suggest(typed, _game(body)["table"]["people"])
    return body


def _contents(old: Json) -> Json:
    running, games, values = old["shelf"]["running"], old["shelf"]["games"], old["values"]
    if running and running.get("typed_bets"):
        round = running["table"]["round"]["number"]
        typed = {running["id"]: {"round": round, "typed": running["typed_bets"]}}
        values["bets_draft"] = json.dumps(typed)
    practice = values.pop("practice", None)
    return {
        "shelf": {"running": running and _game(running), "games": list(games)},
        "values": values,
        "old_names": {game: token for game, token in games.items() if token},
        "old_progress": practice
        and _progress(json.loads(practice, object_hook=_untagged), running),
    }


def _game(game: Json) -> Json:
    game["marks"] = [[0, game.pop("old_events", 0)]]
    game["change"] = int(game.pop("news_was_shown", False))
    reason = game.pop("last_reason", "")
    if game.pop("judged_last_move", False) and reason:
        game["verdicts"][-1]["reason"] = _as_written(reason)
    game.pop("typed_bets", None)
    table = game["table"]
    round = table["round"]
    dealt_in = {id for id, hands in zip(round["players"], round["seats"], strict=True) if hands}
    for person in (*table["people"], *filter(None, [table.get("dealer")])):
        person["entrant"] = person["id"]
        person["has_played"] = person["id"] in dealt_in or _has_played(person)
    return game


def _has_played(person: Json) -> bool:
    """A classic hand that simply lost left no mark, so everyone there is taken to have played."""
    purse = person.get("purse")
    return not purse or bool(person["score"] or purse["net"] or purse["last_bet"] not in (10, None))


def _suggest(typed_bets: dict[str, str], people: list[Json]) -> None:
    """A game that was put away is on no screen, so what was typed becomes its suggested bets."""
    for person in people:
        typed = typed_bets.get(str(person["id"]), "?").strip()
        if not typed or typed.isdecimal():
            person["purse"]["last_bet"] = int(typed or 0) or None


def _progress(progress: Json, running: Json | None) -> Json:
    """Give the browser's one practice record to the player in the first seat."""
    if last := progress["last"]:
        last["reason"] = _as_written(last["reason"])
    progress["misses"] = [{"spot": s, "to_clear": n} for s, n in progress.pop("missed").items()]
    progress["name"] = "Player 1"
    if table := running and running["table"]:
        progress["name"] = table["people"][table["round"]["players"][0]]["name"]
        if table["type"] == "casino":
            progress["rules"] = table["rules"]
    return {"learners": [progress]}


def _as_written(sentence: str) -> Json:
    return {"why": "as-written", "values": {"text": sentence}}


def _untagged(value: Json) -> Any:
    """Flask writes a tuple as {" t": [...]}."""
    return value.get(" t", value)
