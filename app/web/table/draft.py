"""What stood in this browser's bet fields when another button was pressed."""

from flask import session
from werkzeug.datastructures import MultiDict

from ...game.game import Game
from ...game.participant import Participant
from .forms import BetsForm

_KEY = "bets_draft"
_LONGEST_VALUE = 100
_MOST_GAMES = 5


def keep(participant: Participant, sent: MultiDict[str, str]) -> None:
    """The table is one form, so every button sends them."""
    if typed := BetsForm(participant, sent).typed:
        game = participant.game
        drafts = dict(list(session.get(_KEY, {}).items())[-_MOST_GAMES:])
        merged = {str(id): text[:_LONGEST_VALUE] for id, text in (kept(game) | typed).items()}
        session[_KEY] = drafts | {game.id: {"round": game.table.round.number, "typed": merged}}


def discard(game: Game) -> None:
    """Bets that have been sent take its place."""
    if kept(game):
        session[_KEY] = {id: draft for id, draft in session[_KEY].items() if id != game.id}


def kept(game: Game) -> dict[int, str]:
    """By player's id. They last until the next deal."""
    draft = session.get(_KEY, {}).get(game.id, {})
    typed = draft["typed"] if draft.get("round") == game.table.round.number else {}
    return {int(id): text for id, text in typed.items()}
