"""The casino game: each player against the dealer alone, for play chips."""

from .rules import CasinoRules
from .table import CasinoTable
from .view import CasinoView

__all__ = ["CasinoRules", "CasinoTable", "CasinoView"]
