"""The moves in words."""

from ..engine import Move
from .language import N_, _

_LABELS = {
    Move.HIT: N_("Hit"),
    Move.STAY: N_("Stay"),
    Move.DOUBLE: N_("Double"),
    Move.SPLIT: N_("Split"),
    Move.SURRENDER: N_("Surrender"),
    Move.INSURE: N_("Insure"),
    Move.DECLINE: N_("Decline"),
}


def move_label(move: Move) -> str:
    return _(_LABELS[move])
