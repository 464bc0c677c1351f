"""What stood in this browser's bet fields when another button was pressed."""

from flask import session
from werkzeug.datastructures import MultiDict

from ...game.game import Game
from ...game.shelf import Shelf
from .forms import BetsForm

_KEY = "bets_draft"
_LONGEST_VALUE = 100


def keep(shelf: Shelf, game: Game, sent: MultiDict[str, str]) -> None:
    """The table is one form, so every button sends them."""
    if typed := BetsForm(game.table, sent).typed:
        drafts = {id: draft for id, draft in session.get(_KEY, {}).items() if id in shelf.games}
        merged = {str(id): text[:_LONGEST_VALUE] for id, text in (kept(game) | typed).items()}
        session[_KEY] = drafts | {game.id: {"round": game.table.round.number, "typed": merged}}


def kept(game: Game) -> dict[int, str]:
    """By player's id. They last until the next deal."""
    draft = session.get(_KEY, {}).get(game.id, {})
    typed = draft["typed"] if draft.get("round") == game.table.round.number else {}
    return {int(id): text for id, text in typed.items()}
