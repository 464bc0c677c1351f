"""The classic game: all hands compete, the dealer's among them."""

from typing import ClassVar, Self

from msgspec.structs import replace

from .errors import Refusal, forbid
from .events import DEALER, Move, WinReason, Won
from .hands import Hand, Outcome
from .round import Place
from .rules import Rules
from .scores import Score
from .table import Table
from .view import View

_MOVES = (Move.HIT, Move.STAY)


class ClassicRules(Rules, frozen=True, kw_only=True):
    name: ClassVar[str] = "classic"
    hits_soft_17: ClassVar[bool] = False

    decks: int = 1
    penetration: int = 0


class ClassicView(View[ClassicRules, Hand], frozen=True):
    pass


class ClassicTable(Table[ClassicRules, Hand], frozen=True, kw_only=True, tag="classic"):
    """Starts with its first round dealt. The last of `scores` is the dealer's."""

    def deal(self, key: bytes) -> Self:
        """Start the next round. `key` shuffles a new shoe if one is due."""
        forbid(self.deal_refusal())
        return self._initial_deal(key, ((Hand(),),) * len(self.names))

    def view(self) -> ClassicView:
        return ClassicView(**self._view_fields())

    def standings(self) -> tuple[int, ...]:
        return tuple(score.wins for score in self.scores)

    def _opened(self) -> Self:
        return replace(self, scores=(*self.scores, Score())).deal(self.shoe.key)

    def _refusal(self, turn: Place, move: Move) -> Refusal | None:
        return None if move in _MOVES else Refusal.NOT_IN_THESE_RULES

    def _apply(self, turn: Place, move: Move) -> Self:
        return self._hit(turn) if move is Move.HIT else self._changing(turn, stayed=True)

    def _forced_step(self) -> Self:
        players = [hand for _, hand in self.round.hands()]
        for hand in (*players, self._dealer_with_hole_card()):
            if hand.is_21:
                reason = WinReason.DEALT_21 if len(hand.cards) == 2 else WinReason.HIT_21
                return self._show_hole_card()._settle(reason)
        if place := self.round.first_open_place():
            return self._noting(turn=place)
        if all(hand.is_bust for hand in players):
            return self._show_hole_card()._settle(WinReason.ALL_BUST)
        return self._play_dealer(self.rules.hits_soft_17)._settle(WinReason.CLOSEST)

    def _settle(self, reason: WinReason) -> Self:
        hands = {place.seat: hand for place, hand in self.round.hands()}
        hands[DEALER] = self.round.dealer
        totals = {seat: hand.total for seat, hand in hands.items() if not hand.is_bust}
        top = max(totals.values())
        winners = tuple(seat for seat, total in totals.items() if total == top)

        def outcome(seat: int) -> Outcome:
            if seat in winners:
                return Outcome.WIN if len(winners) == 1 else Outcome.TIE
            return Outcome.LOSE if seat in totals else Outcome.BUST

        settled = [replace(hand, outcome=outcome(seat)) for seat, hand in hands.items()]
        scores = tuple(
            score.after([hand], won_round=hand.outcome is Outcome.WIN)
            for score, hand in zip(self.scores, settled, strict=True)
        )
        return replace(self, scores=scores)._noting(
            Won(winners, top, reason),
            seats=tuple((hand,) for hand in settled[:DEALER]),
            dealer=settled[DEALER],
            over=True,
        )
