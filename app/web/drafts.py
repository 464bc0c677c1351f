"""Keeps what was typed in an unfinished form in the session, to show it again."""

from collections.abc import Mapping

from flask import session
from werkzeug.datastructures import MultiDict

from ..engine.names import MAX_CODE_POINTS
from ..game.game import Game
from .setup import SetupForm

_SETUP = "setup_draft"
_BETS = "bets_draft"
_LONGEST_BET = 100
_MOST_GAMES = 5


def keep_setup(sent: MultiDict[str, str], running: Game | None) -> None:
    """Keep a set-up form that was refused because `running` had moved on."""
    typed = {field.name: sent.get(field.name, "")[:MAX_CODE_POINTS] for field in SetupForm()}
    session[_SETUP] = {"token": running and running.form_token, "typed": typed}


def kept_setup() -> SetupForm | None:
    draft = session.get(_SETUP)
    return SetupForm(MultiDict(draft["typed"])) if draft else None


def setup_was_just_kept(running: Game) -> bool:
    return bool(session.get(_SETUP, {}).get("token") == running.form_token)


def discard_setup() -> None:
    session.pop(_SETUP, None)


def keep_bets(game: Game, typed: Mapping[int, str]) -> None:
    """Keep bets, by player's id, that came along when another button was pressed."""
    if typed:
        drafts = dict(list(session.get(_BETS, {}).items())[-_MOST_GAMES:])
        merged = {str(id): text[:_LONGEST_BET] for id, text in {**kept_bets(game), **typed}.items()}
        session[_BETS] = drafts | {game.id: {"round": game.table.round.number, "typed": merged}}


def kept_bets(game: Game) -> dict[int, str]:
    """Return the bets that have been typed since the last deal, by player's id."""
    draft = session.get(_BETS, {}).get(game.id, {})
    typed = draft["typed"] if draft.get("round") == game.table.round.number else {}
    return {int(id): text for id, text in typed.items()}


def discard_bets(game: Game) -> None:
    if kept_bets(game):
        session[_BETS] = {id: draft for id, draft in session[_BETS].items() if id != game.id}
