"""The buttons for moves."""

from collections.abc import Mapping
from typing import NamedTuple

from ...engine.errors import Refusal
from ...engine.events import Move
from ...narration.language import N_, _
from ...narration.moves import move_label

KEYS = {
    Move.HIT: "H",
    Move.STAY: "S",
    Move.DOUBLE: "D",
    Move.SPLIT: "P",
    Move.SURRENDER: "R",
    Move.INSURE: "I",
    Move.DECLINE: "N",
}
# Short enough for a button on a phone. What the cards show needs no saying.
_WHY_NOT: dict[Refusal | None, str] = {
    Refusal.TOO_MANY_HANDS: N_("hand limit"),
    Refusal.NOT_9_TO_11: N_("9 to 11 only"),
    Refusal.NOT_UNDER_AN_ACE: N_("not to an ace"),
    Refusal.TOO_FEW_CHIPS: N_("can't afford"),
}


class Button(NamedTuple):
    move: Move
    label: str
    refusal: Refusal | None

    @property
    def key(self) -> str:
        return KEYS[self.move]

    @property
    def why_not(self) -> str:
        return _(_WHY_NOT[self.refusal]) if self.refusal in _WHY_NOT else ""


def buttons_for(choices: Mapping[Move, Refusal | None], even_money: bool = False) -> list[Button]:
    labels = {Move.INSURE: _("Even money")} if even_money else {}
    return [
        Button(move, labels.get(move) or move_label(move), why) for move, why in choices.items()
    ]
