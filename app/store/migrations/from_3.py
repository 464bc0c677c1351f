"""Format 3 to 4: the list of games, the running game and each learner get values of their own."""

from datetime import datetime
from typing import Any, Protocol

from ...engine.names import as_read, default_name
from .origin import Origin

Json = dict[str, Any]


class OldValues(Protocol):
    """What is stored beside a session."""

    def names(self, prefix: str) -> list[str]: ...

    def value(self, name: str) -> bytes | None: ...

    def json(self, name: str, kind: str) -> Json | None:
        """Return a value after every step here, or None if it is missing or cannot be read."""


def upgrade(body: Any, origin: Origin) -> Any:
    """Change nothing. `beside` does the work, from fields that today's structs ignore."""
    return body


def beside(session: Json | None, old: OldValues) -> dict[str, Json | bytes | None]:
    """Return the values to store beside a session; None deletes one.

    `session` is None if it is damaged.
    """
    session = session or {"shelf": {}}
    shelf, values = session["shelf"], dict[str, Json | bytes | None]()
    games: dict[str, Json | None] = dict.fromkeys(shelf.get("games", ()))
    ids = {f"game-{token}": id for id, token in session.get("old_names", {}).items()}
    for name in old.names("game-"):
        game = old.json(name, "game")
        id = game["id"] if game else ids.get(name, name.removeprefix("game-"))
        games[id] = game
        if name != f"game-{id}":  # format 2 filed a game under its token
            values |= {name: None, f"game-{id}": old.value(name)}
    if running := shelf.get("running"):
        games[running["id"]] = values[f"game-{running['id']}"] = running
    last_played = {id: _started(game) for id, game in games.items()}
    values["games"] = {"last_played": last_played, "series": shelf.get("series", [])}

    practice = old.json("practice", "practice")
    progress = session.get("old_progress") or practice or {}
    learners = progress.get("learners", [])
    for game in filter(None, games.values()):
        if game["id"] not in progress.get("taken_over", ()):
            _take_over_mistakes(game, learners)
    names = {str(id): each["name"] for id, each in enumerate(learners)}
    values |= {f"learner-{id}": each for id, each in enumerate(learners)}
    # Keep a damaged record, so that its owner is told of the loss.
    if not practice and (damaged := old.value("practice")):
        names["damaged"], values["learner-damaged"] = default_name(0), damaged
    if names or not old.value("learners"):
        values["learners"] = {"names": names}
    return values | {"practice": None}


def _started(game: Json | None) -> float:
    """Return the start time, which stands in for the time of the last play."""
    return datetime.fromisoformat(game["started"]).timestamp() if game and game["started"] else 0


def _take_over_mistakes(game: Json, learners: list[Json]) -> None:
    """Before format 3, a game kept its players' mistakes."""
    for player, score in game.get("coach_scores", {}).items():
        if not (mistakes := score.get("mistakes")):
            continue
        name = game["table"]["people"][int(player)]["name"]
        learner = next((each for each in learners if as_read(each["name"]) == as_read(name)), None)
        if learner is None:
            learners.append(learner := {"name": name, "seed": 0, "misses": []})
        others = (m for m in learner["misses"] if m.get("decision") or m["spot"] not in mistakes)
        learner["misses"] = [*others, *({"spot": spot} | made for spot, made in mistakes.items())]
