"""The buttons for moves."""

from collections.abc import Mapping
from typing import NamedTuple

from ...engine.errors import Refusal
from ...engine.events import Move

KEYS = {
    Move.HIT: "H",
    Move.STAY: "S",
    Move.DOUBLE: "D",
    Move.SPLIT: "P",
    Move.SURRENDER: "R",
    Move.INSURE: "I",
    Move.DECLINE: "N",
}
# Short enough for a button on a phone.
_WHY_NOT = {
    Refusal.NOT_TWO_CARDS: "2 cards only",
    Refusal.NOT_A_PAIR: "needs a pair",
    Refusal.TOO_MANY_HANDS: "hand limit",
    Refusal.NOT_AFTER_SPLIT: "not if split",
    Refusal.NOT_9_TO_11: "9 to 11 only",
    Refusal.NOT_UNDER_AN_ACE: "not to an ace",
    Refusal.TOO_FEW_CHIPS: "can't afford",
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
        return _WHY_NOT[self.refusal] if self.refusal else ""


def buttons_for(choices: Mapping[Move, Refusal | None], even_money: bool = False) -> list[Button]:
    labels = {Move.INSURE: "Even money"} if even_money else {}
    return [Button(move, labels.get(move, move.capitalize()), why) for move, why in choices.items()]
