"""The odds of each legal move, worked out from what a player can see."""

from typing import Any

from ..engine.view import View
from .advice import Advice

__all__ = ["advise"]


def advise(view: View[Any, Any]) -> Advice:
    """Value every legal move of the player whose turn it is."""
    # Imported here so that a server whose tables have the coach off never loads NumPy.
    from .advisers import advise_on

    return advise_on(view)
