"""A decision at a casino table, apart from its game, so that it can be asked again."""

from functools import lru_cache
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from ..engine import CasinoRules, Move
from ..engine.cards import Card
from ..engine.casino import CasinoView
from ..engine.errors import Refusal
from .chart import as_charted, by_the_chart, dealt_alone, first_decision
from .spots import Spot, hands_in

_WHY_BARRED = {Move.SPLIT: Refusal.TOO_MANY_HANDS}


class Decision(Struct, frozen=True):
    rules: CasinoRules
    cards: tuple[Card, ...]
    up_card: Card
    moves: tuple[Move, ...]
    """The moves that were allowed. A split, or too few chips, may have barred others."""

    @classmethod
    def of(cls, view: CasinoView) -> Self:
        hand = view.round.active_hand
        assert hand is not None
        return cls(as_charted(view.rules), hand.cards, view.round.dealer.cards[0], view.moves)

    @property
    def shown(self) -> tuple[Card, ...]:
        return (*self.cards, self.up_card)

    def view(self) -> CasinoView:
        """Deal this decision again to a lone player, from a full shoe."""
        table = dealt_alone(self.rules, self.cards, self.up_card)
        if Move.DECLINE in table.legal_moves() and Move.DECLINE not in self.moves:
            table = table.play(Move.DECLINE)
        for _card in self.cards[2:]:
            table = table.play(Move.HIT)
        view = table.view()
        barred = {
            move: _WHY_BARRED.get(move, Refusal.NOT_IN_THESE_RULES)
            for move in view.moves
            if move not in self.moves
        }
        return replace(view, choices=view.choices | barred)


@lru_cache(maxsize=3000)
def charted_move(rules: CasinoRules, spot: Spot) -> Move:
    """Return the chart's move for a two-card hand at this spot."""
    first, second = hands_in(spot.row)[0]
    return by_the_chart(first_decision(rules, f"{first}S", f"{second}H", f"{spot.up_card}D"))
