"""The casino game: each player against the dealer alone, for play chips."""

from collections.abc import Sequence
from typing import Any, ClassVar, Self

from msgspec.structs import replace

from .cards import ACE, POINTS, TEN
from .chips import BUY_IN, CHIP, FIRST_BET, Purse
from .errors import InvalidValueError, Refusal, check_range, forbid
from .events import (
    Event,
    HasBlackjack,
    InsurancePaid,
    Move,
    NothingToBeat,
    Paid,
    Peeked,
    Rebought,
    SplitAceStood,
    TookEvenMoney,
)
from .payouts import BLACKJACK_PAYOUTS, BetHand, is_dealer_blackjack, is_even_money, paid
from .round import Place
from .rules import Rules
from .table import Table
from .view import View

MAX_HANDS = range(2, 5)
# With more, a round full of splits could need more cards than one deck has.
SEATS_AT_ONE_DECK = 2

_INSURANCE_MOVES = (Move.INSURE, Move.DECLINE)


class CasinoRules(Rules, frozen=True, kw_only=True):
    name: ClassVar[str] = "casino"

    decks: int = 6
    penetration: int = 75
    hits_soft_17: bool = False
    payout: str = "3:2"
    double_after_split: bool = True
    surrender: bool = True
    max_hands: int = 4

    def check(self, seats: int) -> None:
        super().check(seats)
        check_range("The number of hands after splitting", self.max_hands, MAX_HANDS)
        if self.payout not in BLACKJACK_PAYOUTS:
            raise InvalidValueError(f"Blackjack pays 3:2 or 6:5, not {self.payout}.")
        if self.decks == 1 and seats > SEATS_AT_ONE_DECK:
            raise InvalidValueError(
                f"A one-deck casino table seats at most {SEATS_AT_ONE_DECK} players, "
                "or splits could use up the cards. Choose two decks or more."
            )


class CasinoView(View[CasinoRules, BetHand], frozen=True):
    purses: tuple[Purse, ...]
    can_rebuy: tuple[bool, ...]

    @property
    def offers_even_money(self) -> bool:
        hand = self.round.active_hand
        return hand is not None and is_even_money(hand, self.rules.payout)


class CasinoTable(Table[CasinoRules, BetHand], frozen=True, kw_only=True, tag="casino"):
    """Starts empty, waiting for bets."""

    purses: tuple[Purse, ...] = ()
    peeked: bool = False

    def deal(self, key: bytes, bets: Sequence[int | None]) -> Self:
        """Stake whole chips for each seat (None sits out) and start the next round."""
        forbid(self.deal_refusal())
        if len(bets) != len(self.names):
            raise InvalidValueError(f"There are {len(self.names)} seats but {len(bets)} bets.")
        if all(bet is None for bet in bets):
            raise InvalidValueError("Somebody must bet.")
        purses, seats = [], []
        for purse, bet in zip(self.purses, bets, strict=True):
            if bet is not None:
                purse.check_bet(bet)
            stake = (bet or 0) * CHIP
            purses.append(replace(purse, chips=purse.chips - stake, last_bet=bet))
            seats.append((BetHand(bet=stake),) if stake else ())
        return replace(self, purses=tuple(purses), peeked=False)._initial_deal(key, tuple(seats))

    def deal_refusal(self) -> Refusal | None:
        all_broke = all(purse.is_broke for purse in self.purses)
        return super().deal_refusal() or (Refusal.ALL_BROKE if all_broke else None)

    def rebuy_refusal(self, seat: int) -> Refusal | None:
        return super().deal_refusal() or (None if self.purses[seat].is_broke else Refusal.NOT_BROKE)

    def rebuy(self, seat: int) -> Self:
        """New chips for a player who has run out."""
        check_range("The seat", seat, range(len(self.names)))
        forbid(self.rebuy_refusal(seat))
        purse = self.purses[seat]
        return self._with_purse(
            seat,
            chips=purse.chips + BUY_IN,
            rebuys=purse.rebuys + 1,
            last_bet=purse.last_bet or FIRST_BET,
        )._noting(Rebought(seat, BUY_IN))

    def view(self) -> CasinoView:
        can_rebuy = tuple(self.rebuy_refusal(seat) is None for seat in range(len(self.names)))
        return CasinoView(**self._view_fields(), purses=self.purses, can_rebuy=can_rebuy)

    def standings(self) -> tuple[int, ...]:
        return tuple(purse.net for purse in self.purses)

    def _opened(self) -> Self:
        return replace(self, purses=(Purse(),) * len(self.names))

    def _refusal(self, turn: Place, move: Move) -> Refusal | None:
        if move in _INSURANCE_MOVES:
            return Refusal.NO_INSURANCE if self.peeked else None
        if not self.peeked:
            return Refusal.INSURANCE_FIRST
        if move in (Move.HIT, Move.STAY):
            return None
        hand = self.round.hand_at(turn)
        if len(hand.cards) != 2:
            return Refusal.NOT_TWO_CARDS
        if move is Move.SURRENDER:
            if not self.rules.surrender:
                return Refusal.NOT_IN_THESE_RULES
            return Refusal.NOT_AFTER_SPLIT if hand.from_split else None
        if move is Move.DOUBLE and hand.from_split and not self.rules.double_after_split:
            return Refusal.NOT_AFTER_SPLIT
        if move is Move.SPLIT and POINTS[hand.cards[0]] != POINTS[hand.cards[1]]:
            return Refusal.NOT_A_PAIR
        if move is Move.SPLIT and len(self.round.seats[turn.seat]) >= self.rules.max_hands:
            return Refusal.TOO_MANY_HANDS
        return Refusal.TOO_FEW_CHIPS if self.purses[turn.seat].chips < hand.bet else None

    def _apply(self, turn: Place, move: Move) -> Self:
        hand = self.round.hand_at(turn)
        match move:
            case Move.HIT:
                return self._hit(turn)
            case Move.STAY:
                return self._changing(turn, stayed=True)
            case Move.DOUBLE:
                table = self._staking(turn.seat, hand.bet)
                return table._changing(turn, bet=2 * hand.bet, stayed=True)._hit(turn)
            case Move.SPLIT:
                first = replace(hand, cards=hand.cards[:1], from_split=True)
                second = BetHand(cards=hand.cards[1:], bet=hand.bet, from_split=True)
                table = self._staking(turn.seat, hand.bet)
                return replace(table, round=table.round.with_hands(turn, first, second))
            case Move.SURRENDER:
                return self._changing(turn, surrendered=True, stayed=True)
            case Move.INSURE:
                table = self._staking(turn.seat, hand.insurance_price)
                if is_even_money(hand, self.rules.payout):
                    table = table._noting(TookEvenMoney())
                return table._changing(turn, insurance=hand.insurance_price)
            case Move.DECLINE:
                return self._changing(turn, insurance=0)

    def _forced_step(self) -> Self:
        if not self.peeked:
            place = self._next_to_insure()
            return self._noting(turn=place) if place else self._peek()
        if place := self.round.first_open_place():
            if len(self.round.hand_at(place).cards) == 1:
                return self._complete_split_hand(place)
            return self._noting(turn=place)
        if any(hand.is_contested for _, hand in self.round.hands()):
            return self._play_dealer(self.rules.hits_soft_17)._settle()
        return self._show_hole_card()._noting(NothingToBeat())._settle()

    def _next_to_insure(self) -> Place | None:
        if self.round.dealer.has_ace:
            for place, hand in self.round.hands():
                if hand.insurance is None and self.purses[place.seat].chips >= hand.insurance_price:
                    return place
        return None

    def _peek(self) -> Self:
        table = replace(self, peeked=True)
        if is_dealer_blackjack(self._dealer_with_hole_card()):
            return table._show_hole_card()._noting(Peeked(blackjack=True))._settle()
        if self.round.dealer.hard_total in (ACE, TEN):
            table = table._noting(Peeked(blackjack=False))
        hands = self.round.hands()
        return table._noting(*(HasBlackjack(at.seat) for at, hand in hands if hand.is_blackjack))

    def _complete_split_hand(self, place: Place) -> Self:
        table = self._hit(place)
        if not self.round.hand_at(place).has_ace:
            return table
        table = table._changing(place, stayed=True)
        is_last = place.hand == len(self.round.seats[place.seat]) - 1
        return table._noting(SplitAceStood()) if is_last else table

    def _settle(self) -> Self:
        dealer = self.round.dealer
        seats = tuple(
            tuple(paid(hand, dealer, self.rules.payout) for hand in hands)
            for hands in self.round.seats
        )
        purses, scores = [], []
        for hands, purse, score in zip(seats, self.purses, self.scores, strict=True):
            net = sum(hand.net for hand in hands)
            returned = net + sum(hand.stake for hand in hands)
            purses.append(replace(purse, chips=purse.chips + returned, net=purse.net + net))
            scores.append(score.after(hands, won_round=net > 0))
        table = replace(self, purses=tuple(purses), scores=tuple(scores))
        table = table._noting(seats=seats, over=True)
        return table._noting(*table._payments())

    def _payments(self) -> list[Event]:
        dealer = self.round.dealer
        against = (dealer.total, dealer.is_bust, is_dealer_blackjack(dealer))
        events: list[Event] = []
        for place, hand in self.round.hands():
            assert hand.outcome is not None
            events.append(
                Paid(place.seat, place.hand, hand.outcome, hand.winnings, hand.total, *against)
            )
            if hand.insurance:
                events.append(InsurancePaid(place.seat, hand.insurance_winnings))
        return events

    def _staking(self, seat: int, amount: int) -> Self:
        return self._with_purse(seat, chips=self.purses[seat].chips - amount)

    def _with_purse(self, seat: int, **changes: Any) -> Self:
        purses = list(self.purses)
        purses[seat] = replace(purses[seat], **changes)
        return replace(self, purses=tuple(purses))
