"""Picks the coach that knows a table's rule set."""

from collections.abc import Callable
from typing import Any

from ..engine.casino import CasinoView
from ..engine.classic import ClassicView
from ..engine.errors import IllegalMoveError, Refusal
from ..engine.round import Place
from ..engine.view import AnyView
from .advice import Advice


def advise(view: AnyView) -> Advice:
    """Value every legal move of the player whose turn it is."""
    if view.round.turn is None:
        raise IllegalMoveError(Refusal.NO_ROUND)
    # Imported here so that a server whose tables have the coach off never loads NumPy.
    from . import casino, classic

    advisers: dict[type, Callable[[Any, Place], Advice]] = {
        ClassicView: classic.advise,
        CasinoView: casino.advise,
    }
    return advisers[type(view)](view, view.round.turn)
