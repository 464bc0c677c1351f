"""What stood in this browser's bet fields when another button was pressed."""

from flask import session

from ...game.game import Game
from ...game.shelf import Shelf

_KEY = "bets_draft"
_LONGEST_VALUE = 100


def keep(shelf: Shelf, game: Game, typed: dict[int, str]) -> None:
    if typed:
        drafts = {id: draft for id, draft in session.get(_KEY, {}).items() if id in shelf.games}
        merged = {str(id): text[:_LONGEST_VALUE] for id, text in (kept(game) | typed).items()}
        session[_KEY] = drafts | {game.id: {"round": game.table.round.number, "typed": merged}}


def kept(game: Game) -> dict[int, str]:
    """By player's id. They last until the next deal."""
    draft = session.get(_KEY, {}).get(game.id, {})
    typed = draft["typed"] if draft.get("round") == game.table.round.number else {}
    return {int(id): text for id, text in typed.items()}
