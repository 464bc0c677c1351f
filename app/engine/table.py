"""A table across its rounds, and the driver that plays any rule set."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from typing import Any, ClassVar, Self

from msgspec.structs import replace

from .cards import Card
from .errors import Fault, IllegalMoveError, InvalidValueError, Refusal, check_type, forbid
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
from .players import PlayerT
from .round import HandT, Place, Round
from .rules import MAX_ROUNDS
from .seating import Seating
from .shoe import Shoe, check_key
from .view import RulesT, ShoeView, View


class Table(Seating[RulesT, HandT, PlayerT], frozen=True, kw_only=True):
    """An immutable table: every action returns a new one, or raises IllegalMoveError.

    A rule set is a subclass. It says what is legal (`_refusal`), what a move does (`_apply`)
    and what happens when nobody has to decide (`_forced_step`).
    """

    rules_type: ClassVar[type[Any]]

    shoe: Shoe
    hole_card: Card | None = None

    @classmethod
    def start(
        cls,
        names: Sequence[str],
        rules: RulesT,
        key: bytes,
        stacked: Sequence[Card] = (),
        computers: Collection[int] = (),
    ) -> Self:
        """Seat the players at a shoe shuffled by `key`, with `stacked` moved to its top.

        `computers` are the seats of the computer players.
        """
        people = tuple(
            cls.player_type(seat, name, seat, is_computer=seat in computers)
            for seat, name in enumerate(seat_names(names))
        )
        if all(each.is_computer for each in people):
            raise InvalidValueError(Fault.ONLY_COMPUTERS)
        return cls._seating(people, rules, key, stacked)._opened()

    @classmethod
    def _seating(
        cls, people: tuple[PlayerT, ...], rules: RulesT, key: bytes, stacked: Sequence[Card]
    ) -> Self:
        check_type(f"The rules of a {cls.__name__}", rules, cls.rules_type)
        rules.check(len(people))
        return cls(
            rules=rules,
            people=people,
            round=Round.empty(0, tuple(range(len(people)))),
            shoe=Shoe.shuffled(key, rules.decks).stack(stacked),
        )

    @property
    def finished_rounds(self) -> int:
        return self.round.number - (not self.round.over)

    @property
    def finished_shoes(self) -> int:
        return self.shoe.number - (not self.shoe_is_finished)

    @property
    def shoe_is_finished(self) -> bool:
        """Say whether the shoe will never deal again."""
        if not self.round.over:
            return False
        shoe = self.shoe
        played_out = shoe.dealt > 0 and shoe.dealt * 100 >= self.rules.penetration * shoe.size
        return played_out or shoe.retired or bool(self.match_won_by)

    @property
    def is_untouched(self) -> bool:
        """Say whether no round is finished, and no person has made a move."""
        movers = {event.seat for event in self.round.events if isinstance(event, Moved)}
        return not self.finished_rounds and movers <= set(self.computers)

    @property
    def bettors(self) -> tuple[int, ...]:
        """Return the seats of the people who could bet next, where the rules have chips."""
        return ()

    def legal_moves(self) -> tuple[Move, ...]:
        return tuple(move for move, refusal in self._choices().items() if refusal is None)

    def play(self, move: Move | str) -> Self:
        """Make the move for whoever's turn it is, then play on until somebody must decide."""
        move, turn = Move.named(move), self.round.turn
        if turn is None:
            raise IllegalMoveError(Refusal.NO_ROUND)
        forbid(self._refusal(turn, move))
        hand = self.round.hand_at(turn)
        moved = Moved(turn.seat, turn.hand, move, hand.total, hand.is_soft)
        round = replace(self.round, turn=None).then(moved)
        return replace(self, round=round)._apply(turn, move)._play_on()

    @abstractmethod
    def deal(
        self, key: bytes, bets: Sequence[int | None] = (), absent: Collection[int] = ()
    ) -> Self:
        """Start the next round. `key` shuffles a new shoe if one is due."""

    def deal_refusal(self) -> Refusal | None:
        """Return the reason why the next round cannot be dealt now, or None."""
        if not self.round.over:
            return Refusal.ROUND_RUNNING
        if self.match_won_by:
            return Refusal.MATCH_OVER
        return Refusal.TABLE_FULL if self.round.number >= MAX_ROUNDS else None

    def rebuy(self, seat: int) -> Self:
        """Give new chips to a player who has run out, where the rules have chips."""
        raise IllegalMoveError(Refusal.NOT_IN_THESE_RULES)

    def rebuy_refusal(self) -> Refusal | None:
        """Return the reason why nobody can take new chips now, or None."""
        return Refusal.NOT_IN_THESE_RULES

    def retire_shoe(self) -> Self:
        """Finish with a part-played shoe, so that its key can be shown."""
        forbid(self._retire_refusal())
        return replace(self, shoe=replace(self.shoe, retired=True))._with_events(ShoeRetired())

    def rematch(self, key: bytes, stacked: Sequence[Card] = ()) -> Self:
        """Return a new table for the same players and rules, which keeps only the matches won."""
        forbid(self.rematch_refusal())
        people = tuple(
            self.player_type(id, p.name, p.entrant, is_computer=p.is_computer)
            for id, p in enumerate(self.players)
        )
        return self._seating(people, self.rules, key, stacked).in_series(self.entrants)._opened()

    def rematch_refusal(self) -> Refusal | None:
        return None if self.match_won_by else Refusal.NO_MATCH_OVER

    @abstractmethod
    def view(self) -> View[RulesT, HandT, PlayerT]:
        """Return what the players can see."""

    def _opened(self) -> Self:
        """Make a newly seated table ready to play."""
        return self

    @abstractmethod
    def _moves_to_show(self) -> tuple[Move, ...]:
        """Return the moves to show the player to act, legal or not."""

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
        check_key(key)
        shoe = self.shoe
        if self.shoe_is_finished:
            shoe = Shoe.shuffled(key, shoe.decks, shoe.number + 1)
        began = Began(shuffled=not shoe.dealt)
        round = Round(self.round.number + 1, self.round.players, seats, events=(began,))
        table = replace(self, shoe=replace(shoe, discards=shoe.dealt), round=round)
        for seat, hands in enumerate(seats):
            if hands and not self._player_at(seat).has_played:
                table = table._with_player(seat, has_played=True)
        return table._deal_to_players()._deal_up_card()._deal_to_players()._deal_hole()._play_on()

    def _deal_to_players(self) -> Self:
        table = self
        for place, hand in self.round.hands():
            card, shoe, round = table._next_card()
            round = round.with_hands(place, replace(hand, cards=(*hand.cards, card)))
            table = replace(table, shoe=shoe, round=round.then(Dealt(place.seat, card)))
        return table

    def _deal_up_card(self) -> Self:
        card, shoe, round = self._next_card()
        round = replace(round, dealer=Hand((card,)))
        return replace(self, shoe=shoe, round=round.then(Dealt(DEALER, card)))

    def _deal_hole(self) -> Self:
        card, shoe, round = self._next_card()
        return replace(self, shoe=shoe, hole_card=card, round=round.then(Dealt(DEALER, None)))

    def _hit(self, place: Place) -> Self:
        card, shoe, round = self._next_card()
        hand = round.hand_at(place)
        hand = replace(hand, cards=(*hand.cards, card))
        drew = Drew(place.seat, place.hand, card, hand.total, hand.is_soft, hand.is_bust)
        return replace(self, shoe=shoe, round=round.with_hands(place, hand).then(drew))

    def _dealer_with_hole_card(self) -> Hand:
        if self.hole_card is None:
            return self.round.dealer
        return Hand((*self.round.dealer.cards, self.hole_card))

    def _show_hole_card(self) -> Self:
        if self.hole_card is None:
            return self
        round = replace(self.round, dealer=self._dealer_with_hole_card())
        return replace(self, hole_card=None, round=round.then(HoleShown(self.hole_card)))

    def _play_dealer(self, hits_soft_17: bool) -> Self:
        table = self._show_hole_card()
        hand = table.round.dealer
        while dealer_must_draw(total := hand.total, soft := hand.is_soft, hits_soft_17):
            card, shoe, round = table._next_card()
            table = replace(table, shoe=shoe, round=round.then(DealerDrew(card, total, soft)))
            hand = Hand((*hand.cards, card))
        stopped = DealerStopped(total, soft, hand.is_bust)
        return replace(table, round=replace(table.round, dealer=hand).then(stopped))

    def _next_card(self) -> tuple[Card, Shoe, Round[HandT]]:
        """Return the card, the shoe without it, and the round, with an event if it ran dry."""
        card, shoe = self.shoe.draw()
        return card, shoe, self.round if self.shoe.remaining else self.round.then(RanDry())

    def _with_turn(self, place: Place) -> Self:
        return replace(self, round=replace(self.round, turn=place))

    def _end_round(self, *results: Event) -> Self:
        round = replace(self.round, events=self.round.events + results, over=True)
        return replace(self, round=round)._with_match_result()

    def _with_hand(self, place: Place, **changes: Any) -> Self:
        """Return the table with fields of one hand changed."""
        changed = replace(self.round.hand_at(place), **changes)
        return replace(self, round=self.round.with_hands(place, changed))

    def _choices(self) -> dict[Move, Refusal | None]:
        turn = self.round.turn
        if turn is None:
            return {}
        return {move: self._refusal(turn, move) for move in self._moves_to_show()}

    def _retire_refusal(self) -> Refusal | None:
        if not self.round.over:
            return Refusal.ROUND_RUNNING
        fresh = self.shoe_is_finished or not self.shoe.dealt
        return Refusal.NOTHING_TO_SHUFFLE if fresh else None

    def _view_fields(self) -> dict[str, Any]:
        return {
            "rules": self.rules,
            "players": self.players,
            "house": self.house,
            "round": self.round,
            "has_hole_card": self.hole_card is not None,
            "shoe": ShoeView.of(self.shoe, self.hole_card, self.shoe_is_finished),
            "choices": self._choices(),
            "deal_refusal": self.deal_refusal(),
            "match_won_by": self.match_won_by,
            "can_shuffle": self._retire_refusal() is None,
        }
