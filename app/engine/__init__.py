"""The game of blackjack, with no web framework, storage or clock.

The names exported here are public; docs/interface.md describes them.
"""

from .cards import parse_cards
from .casino import CasinoRules, CasinoTable
from .classic import ClassicRules, ClassicTable
from .errors import IllegalMoveError, InvalidValueError
from .events import Move
from .hands import Hand, Outcome
from .shoe import new_key

__all__ = [
    "CasinoRules",
    "CasinoTable",
    "ClassicRules",
    "ClassicTable",
    "Hand",
    "IllegalMoveError",
    "InvalidValueError",
    "Move",
    "Outcome",
    "new_key",
    "parse_cards",
]
