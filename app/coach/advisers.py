"""Picks the coach that knows a table's rule set."""

from collections.abc import Callable
from typing import Any

from threadpoolctl import threadpool_limits

from ..engine.casino import CasinoView
from ..engine.classic import ClassicView
from ..engine.errors import IllegalMoveError, Refusal
from ..engine.round import Place
from ..engine.view import AnyView
from . import casino, classic
from .advice import Advice

# The server runs a process for each core already; BLAS threads would only compete with them.
threadpool_limits(limits=1, user_api="blas")

_ADVISERS: dict[type, Callable[[Any, Place], Advice]] = {
    ClassicView: classic.advise,
    CasinoView: casino.advise,
}


def advise_on(view: AnyView) -> Advice:
    if view.round.turn is None:
        raise IllegalMoveError(Refusal.NO_ROUND)
    return _ADVISERS[type(view)](view, view.round.turn)
