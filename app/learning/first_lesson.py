"""The first lesson: a few set hands at a real table, played by the engine."""

from typing import NamedTuple

from ..engine import CasinoRules, CasinoTable, Move, parse_cards
from ..engine.casino import CasinoView
from ..engine.casino.chips import FIRST_BET
from ..engine.events import Event
from ..engine.names import default_name
from ..engine.shoe import KEY_BYTES

_RULES = CasinoRules(surrender=False)
_KEY = bytes(KEY_BYTES)

HANDS = {
    "hit": ("6H 9S 2C 9D 3D KS", "hit hit"),
    "stay": ("KH 8C 9C 5D 4S", "stay"),
    "dealer": ("TD 6S 3H QC 9H", "stay"),
    "bust": ("TS TH 5C 9D QD", "hit"),
    "soft": ("AH 7S 6C KD TC", "hit stay"),
    "blackjack": ("AS 9H KC 8D", ""),
    "double": ("6D 6C 5H JS 9S 2H", "double"),
    "split": ("8S 7H 8H QS JD AC", "split stay stay"),
    "insurance": ("KS AD QH 7C", "decline stay"),
}
"""For each idea to teach, the cards in the order of dealing, and the moves to make."""


class Moment(NamedTuple):
    """One screen of the lesson."""

    idea: str
    moves_made: int
    view: CasinoView
    news: tuple[Event, ...]
    """What has happened since the screen before."""
    move: Move | None
    """The move to make now, or None once the hand is over."""


def _played() -> list[Moment]:
    cards = parse_cards(" ".join(cards for cards, _moves in HANDS.values()))
    table, played = CasinoTable.start([default_name(0)], _RULES, _KEY, cards), []
    for idea, (_cards, moves) in HANDS.items():
        table, told = table.deal(_KEY, [FIRST_BET]), 0
        for made, move in enumerate([*map(Move, moves.split()), None]):
            played.append(Moment(idea, made, table.view(), table.round.events[told:], move))
            table, told = table.play(move) if move else table, len(table.round.events)
    return played


MOMENTS = _played()


def moves_taught(so_far: list[Moment]) -> set[Move]:
    """Return the moves that have a button by now. Insure comes with Decline."""
    return {moment.move for moment in so_far if moment.move} | {Move.INSURE}
