"""The classic game: all hands compete, the dealer's among them."""

from collections.abc import Collection, Sequence
from typing import Any, ClassVar, Self

from msgspec.structs import replace

from .errors import InvalidValueError, Refusal, check_choice, forbid
from .events import DEALER, Move, StayedOn21, WinReason, Won
from .hands import Hand, Outcome
from .players import Player
from .round import Place
from .rules import Rules
from .table import Table
from .view import View

ON_TWENTY_ONE = ("wins", "stays")
_MOVES = (Move.HIT, Move.STAY)


class ClassicRules(Rules, frozen=True, kw_only=True):
    name: ClassVar[str] = "classic"
    hits_soft_17: ClassVar[bool] = False

    decks: int = 1
    penetration: int = 0
    twenty_one: str = "wins"
    """Whether a 21 wins at once, or only stays, so that everyone gets a turn."""

    @property
    def ends_on_21(self) -> bool:
        return self.twenty_one == "wins"

    def check(self, seats: int) -> None:
        super().check(seats)
        check_choice("The rule for 21", self.twenty_one, ON_TWENTY_ONE)


class ClassicView(View[ClassicRules, Hand, Player], frozen=True):
    @property
    def at_match_point(self) -> tuple[Player, ...]:
        """Return the players who need one more win to take the match."""
        return tuple(p for p in self.competitors if p.score.wins + 1 == self.rules.match)


class ClassicTable(Table[ClassicRules, Hand, Player], frozen=True, kw_only=True, tag="classic"):
    """A classic table.

    It starts with its first round dealt; the last of `scores` is the dealer's.
    """

    rules_type: ClassVar[type[ClassicRules]] = ClassicRules
    player_type: ClassVar[type[Player]] = Player

    dealer: Player = Player(DEALER, "Dealer", entrant=DEALER, has_played=True)

    @property
    def house(self) -> tuple[Player, ...]:
        return (self.dealer,)

    def deal(
        self, key: bytes, bets: Sequence[int | None] = (), absent: Collection[int] = ()
    ) -> Self:
        """Start the next round. `key` shuffles a new shoe if one is due."""
        forbid(self.deal_refusal())
        if bets:
            raise InvalidValueError("The classic game has no bets.")
        return self._initial_deal(key, ((Hand(),),) * len(self.players))

    def view(self) -> ClassicView:
        return ClassicView(**self._view_fields())

    def _opened(self) -> Self:
        return self.deal(self.shoe.key)

    def _moves_to_show(self) -> tuple[Move, ...]:
        return _MOVES

    def _refusal(self, turn: Place, move: Move) -> Refusal | None:
        return None if move in _MOVES else Refusal.NOT_IN_THESE_RULES

    def _apply(self, turn: Place, move: Move) -> Self:
        return self._hit(turn) if move is Move.HIT else self._with_hand(turn, stayed=True)

    def _forced_step(self) -> Self:
        players = [hand for _, hand in self.round.hands()]
        if self.rules.ends_on_21:
            for hand in (*players, self._dealer_with_hole_card()):
                if hand.is_21:
                    reason = WinReason.DEALT_21 if len(hand.cards) == 2 else WinReason.HIT_21
                    return self._show_hole_card()._settle(reason)
        for at, hand in self.round.hands():
            if hand.is_21 and not hand.stayed:
                return self._with_hand(at, stayed=True)._with_events(StayedOn21(at.seat))
        if place := self.round.first_open_place():
            return self._with_turn(place)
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

        table = self
        for seat, hand in hands.items():
            table = table._with_outcome(seat, replace(hand, outcome=outcome(seat)))
        return table._end_round(Won(winners, top, reason))

    def _with_outcome(self, seat: int, hand: Hand) -> Self:
        """Record a hand's outcome, and add it to its holder's score."""
        holder = self.dealer if seat == DEALER else self.players[seat]
        score = holder.score.after([hand], won_round=hand.outcome is Outcome.WIN)
        table = self._with_competitor(holder, score=score)
        if seat == DEALER:
            return table._with_round(dealer=hand)
        return table._with_hand(Place(seat), outcome=hand.outcome)

    def _match_winners(self, length: int) -> tuple[Player, ...]:
        return tuple(player for player in self.competitors if player.score.wins >= length)

    def _with_competitor(self, player: Player, **changes: Any) -> Self:
        if player.is_dealer:
            return replace(self, dealer=replace(self.dealer, **changes))
        return super()._with_competitor(player, **changes)
