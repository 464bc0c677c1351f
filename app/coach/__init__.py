"""The odds of each legal move, worked out from what a player can see."""

from ..engine.view import AnyView
from .advice import Advice

__all__ = ["Advice", "advise"]


def advise(view: AnyView) -> Advice:
    """Value every legal move of the player whose turn it is."""
    # Imported here so that a server whose tables have the coach off never loads NumPy.
    from .advisers import advise_on

    return advise_on(view)
