"""A learner's count at a casino table: the quiz before a bet, and totals left out.

Both are one screen's choice, so they are kept in its session and not in the game.
"""

from flask import session

from ...game.game import Game
from .coaching import Counting

_OPTIONS = "counting"
_ANSWER = "count_answer"


def chosen(game: Game) -> Counting:
    *asked_after, said = session.get(_ANSWER, [None, None, None])
    is_answered = asked_after == [game.id, game.table.finished_rounds]
    options = session.get(_OPTIONS, {})
    return Counting(**options, is_answered=is_answered, said=said if is_answered else None)


def choose(**options: bool) -> None:
    session[_OPTIONS] = session.get(_OPTIONS, {}) | options


def answer(game: Game, said: int | None) -> None:
    """The first counts."""
    if not chosen(game).is_answered:
        session[_ANSWER] = [game.id, game.table.finished_rounds, said]
