"""What stood in this browser's bet fields when another button was pressed."""

from flask import session

from ...game.game import Game

_KEY = "bets_draft"
_LONGEST_VALUE = 100


def keep(game: Game, typed: dict[int, str]) -> None:
    if typed:
        merged = {str(id): text[:_LONGEST_VALUE] for id, text in (kept(game) | typed).items()}
        session[_KEY] = {"round": _round_of(game), "typed": merged}


def kept(game: Game) -> dict[int, str]:
    """By player's id. They last until the next deal."""
    draft = session.get(_KEY, {})
    typed = draft["typed"] if draft.get("round") == _round_of(game) else {}
    return {int(id): text for id, text in typed.items()}


def _round_of(game: Game) -> str:
    return f"{game.id}-{game.table.round.number}"
