"""A table across its rounds, and the driver that plays any rule set."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, Self

from msgspec import Struct
from msgspec.structs import replace

from .cards import DECK, Card, count_by_points
from .errors import IllegalMoveError, Refusal, forbid
from .events import (
    DEALER,
    Began,
    DealerDrew,
    DealerStopped,
    Dealt,
    Drew,
    Event,
    HoleShown,
    Move,
    Moved,
    RanDry,
    ShoeRetired,
)
from .hands import Hand, dealer_must_draw
from .names import seat_names
from .round import HandT, Place, Round
from .rules import MAX_ROUNDS
from .scores import Score
from .shoe import Shoe, cards_numbered
from .view import RulesT, ShoeView, View

_MOVES: tuple[Move, ...] = tuple(Move)
_ONE_DECK = count_by_points(DECK)


class Table(Struct, Generic[RulesT, HandT], frozen=True, kw_only=True):
    """An immutable table: every action returns a new one, or raises IllegalMoveError.

    A rule set is a subclass. It says what is legal (`_refusal`), what a move does (`_apply`)
    and what happens when nobody has to decide (`_forced_step`).
    """

    rules: RulesT
    names: tuple[str, ...]
    scores: tuple[Score, ...]
    round: Round[HandT]
    shoe: Shoe
    hole_card: Card | None = None

    @classmethod
    def start(
        cls, names: Sequence[str], rules: RulesT, key: bytes, stacked: Sequence[Card] = ()
    ) -> Self:
        """Seat the players at a shoe shuffled by `key`, with `stacked` moved to its top."""
        seated = seat_names(names)
        rules.check(len(seated))
        return cls(
            rules=rules,
            names=seated,
            scores=(Score(),) * len(seated),
            round=Round(0, ((),) * len(seated), over=True),
            shoe=Shoe.shuffled(key, rules.decks).stack(stacked),
        )._opened()

    def legal_moves(self) -> tuple[Move, ...]:
        turn = self.round.turn
        if turn is None:
            return ()
        return tuple([move for move in _MOVES if self._refusal(turn, move) is None])

    def play(self, move: Move | str) -> Self:
        """Make the move for whoever's turn it is, then play on until somebody must decide."""
        move, turn = Move(move), self.round.turn
        if turn is None:
            raise IllegalMoveError(Refusal.NO_ROUND)
        forbid(self._refusal(turn, move))
        hand = self.round.hand_at(turn)
        moved = Moved(turn.seat, turn.hand, move, hand.total, hand.is_soft)
        return self._noting(moved, turn=None)._apply(turn, move)._play_on()

    def deal_refusal(self) -> Refusal | None:
        """Why the next round cannot be dealt now, if it cannot."""
        if not self.round.over:
            return Refusal.ROUND_RUNNING
        return Refusal.TABLE_FULL if self.round.number >= MAX_ROUNDS else None

    def retire_shoe(self) -> Self:
        """Finish with a part-played shoe, so that its key can be shown."""
        forbid(self._retire_refusal())
        return replace(self, shoe=replace(self.shoe, retired=True))._noting(ShoeRetired())

    @property
    def shoe_is_finished(self) -> bool:
        """Whether the shoe will never deal again."""
        shoe = self.shoe
        played_out = shoe.dealt > 0 and shoe.dealt * 100 >= self.rules.penetration * shoe.size
        return self.round.over and (played_out or shoe.retired)

    @abstractmethod
    def view(self) -> View[RulesT, HandT]:
        """What the players can see."""

    @abstractmethod
    def standings(self) -> tuple[int, ...]:
        """The one number for each entry of `scores` that says who is ahead."""

    @abstractmethod
    def _opened(self) -> Self:
        """Make a newly seated table ready to play."""

    @abstractmethod
    def _refusal(self, turn: Place, move: Move) -> Refusal | None: ...

    @abstractmethod
    def _apply(self, turn: Place, move: Move) -> Self: ...

    @abstractmethod
    def _forced_step(self) -> Self:
        """Take one step: give somebody the turn, deal what must be dealt, or end the round."""

    def _play_on(self) -> Self:
        table = self
        while table.round.turn is None and not table.round.over:
            table = table._forced_step()
        return table

    def _initial_deal(self, key: bytes, seats: tuple[tuple[HandT, ...], ...]) -> Self:
        """Deal twice round into the empty hands of `seats`. `key` shuffles a new shoe if due."""
        shoe = self.shoe
        if self.shoe_is_finished:
            shoe = Shoe.shuffled(key, shoe.decks, shoe.number + 1)
        table = replace(
            self,
            shoe=replace(shoe, discards=shoe.dealt),
            round=Round(self.round.number + 1, seats, events=(Began(shuffled=not shoe.dealt),)),
        )
        up_card, table = table._deal_to_players()._draw()
        table = table._noting(Dealt(DEALER, up_card), dealer=Hand((up_card,)))
        hole_card, table = table._deal_to_players()._draw()
        return replace(table, hole_card=hole_card)._noting(Dealt(DEALER, None))._play_on()

    def _deal_to_players(self) -> Self:
        table = self
        for place, hand in self.round.hands():
            card, table = table._draw()
            table = table._changing(place, cards=(*hand.cards, card))
            table = table._noting(Dealt(place.seat, card))
        return table

    def _hit(self, place: Place) -> Self:
        card, table = self._draw()
        table = table._changing(place, cards=(*table.round.hand_at(place).cards, card))
        hand = table.round.hand_at(place)
        return table._noting(
            Drew(place.seat, place.hand, card, hand.total, hand.is_soft, hand.is_bust)
        )

    def _dealer_with_hole_card(self) -> Hand:
        if self.hole_card is None:
            return self.round.dealer
        return Hand((*self.round.dealer.cards, self.hole_card))

    def _show_hole_card(self) -> Self:
        if self.hole_card is None:
            return self
        shown = self._noting(HoleShown(self.hole_card), dealer=self._dealer_with_hole_card())
        return replace(shown, hole_card=None)

    def _play_dealer(self, hits_soft_17: bool) -> Self:
        table = self._show_hole_card()
        hand = table.round.dealer
        while dealer_must_draw(hand.total, hand.is_soft, hits_soft_17):
            card, table = table._draw()
            table = table._noting(DealerDrew(card, hand.total, hand.is_soft))
            hand = Hand((*hand.cards, card))
        return table._noting(DealerStopped(hand.total, hand.is_soft, hand.is_bust), dealer=hand)

    def _draw(self) -> tuple[Card, Self]:
        table = self if self.shoe.remaining else self._noting(RanDry())
        card, shoe = table.shoe.draw()
        return card, replace(table, shoe=shoe)

    def _noting(self, *events: Event, **changes: Any) -> Self:
        """The table with `events` added to its round, and the round's fields changed."""
        noted = replace(self.round, events=self.round.events + events, **changes)
        return replace(self, round=noted)

    def _changing(self, place: Place, **changes: Any) -> Self:
        """The table with fields of one hand changed."""
        changed = replace(self.round.hand_at(place), **changes)
        return replace(self, round=self.round.with_hands(place, changed))

    def _retire_refusal(self) -> Refusal | None:
        if not self.round.over:
            return Refusal.ROUND_RUNNING
        fresh = self.shoe_is_finished or not self.shoe.dealt
        return Refusal.NOTHING_TO_SHUFFLE if fresh else None

    def _view_fields(self) -> dict[str, Any]:
        return {
            "rules": self.rules,
            "names": self.names,
            "round": self.round,
            "scores": self.scores,
            "shoe": self._shoe_view(),
            "moves": self.legal_moves(),
            "deal_refusal": self.deal_refusal(),
            "can_shuffle": self._retire_refusal() is None,
        }

    def _shoe_view(self) -> ShoeView:
        shoe = self.shoe
        dealt = cards_numbered(shoe.order[: shoe.dealt])
        # Discards that went back into the shoe are unseen again.
        returned = shoe.discards if shoe.ran_dry else 0
        seen = list(dealt[returned:])
        if self.hole_card is not None:
            seen.remove(self.hole_card)
        gone = count_by_points(seen)
        return ShoeView(
            fingerprint=shoe.fingerprint,
            size=shoe.size,
            remaining=shoe.remaining,
            stacked=shoe.stacked,
            finished=self.shoe_is_finished,
            ran_dry=shoe.ran_dry,
            unseen=tuple([n * shoe.decks - out for n, out in zip(_ONE_DECK, gone, strict=True)]),
            discards=count_by_points(dealt[returned : shoe.discards]),
        )
