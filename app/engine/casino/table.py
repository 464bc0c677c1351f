"""A round of the casino game, from the bets to the payments."""

from collections.abc import Collection, Sequence
from typing import Any, ClassVar, Self

from msgspec.structs import replace

from ..cards import ACE, POINTS, TEN
from ..errors import Fault, InvalidValueError, Refusal, check_range, forbid
from ..events import (
    CannotInsure,
    CaughtUp,
    Event,
    HasBlackjack,
    InsurancePaid,
    Move,
    NothingToBeat,
    Paid,
    Peeked,
    Rebought,
    SecondCard,
    SplitAceStood,
    TookEvenMoney,
)
from ..hands import Hand
from ..players import Player, at_the_top
from ..round import Place
from ..rules import MAX_ROUNDS
from ..table import Table
from .chips import BETS, BUY_IN, CATCH_UP, CHIP, FIRST_BET, CasinoPlayer, Purse
from .payouts import BetHand, is_dealer_blackjack, is_even_money, paid
from .rules import CasinoRules
from .view import CasinoView

_INSURANCE_MOVES = (Move.INSURE, Move.DECLINE)
_FREE_MOVES = (Move.HIT, Move.STAY)
_HAND_MOVES = (*_FREE_MOVES, Move.DOUBLE, Move.SPLIT)


class CasinoTable(
    Table[CasinoRules, BetHand, CasinoPlayer], frozen=True, kw_only=True, tag="casino"
):
    """A casino table. It starts empty, waiting for bets."""

    rules_type: ClassVar[type[CasinoRules]] = CasinoRules
    player_type: ClassVar[type[CasinoPlayer]] = CasinoPlayer

    peeked: bool = False
    """Whether insurance has been offered, and the dealer has peeked where the rules say so."""

    @property
    def purses(self) -> tuple[Purse, ...]:
        return tuple([self.people[player].purse for player in self.round.players])

    @property
    def bettors(self) -> tuple[int, ...]:
        seated = enumerate(self.players)
        return tuple([seat for seat, each in seated if not (each.is_out or each.is_computer)])

    @property
    def is_untouched(self) -> bool:
        return self.round.number == 0

    def deal(
        self, key: bytes, bets: Sequence[int | None] = (), absent: Collection[int] = ()
    ) -> Self:
        """Stake whole chips for each seat (None sits out) and start the next round.

        Computer players choose their own bets, whatever is given for their seats.
        """
        forbid(self.deal_refusal())
        table, computers = replace(self, peeked=False), self.computers
        for seat in computers:
            table = table.rebuy(seat) if table._may_rebuy()[seat] else table
        bets = [table._computers_bet(at) if at in computers else bet for at, bet in enumerate(bets)]
        table._check_bets(bets)
        for seat, bet in enumerate(bets):
            purse = table._player_at(seat).purse
            if bet or not (seat in absent or purse.is_broke):  # the others keep their usual bets
                table = table._with_purse(seat, chips=purse.chips - (bet or 0) * CHIP, last_bet=bet)
        seats = tuple((BetHand(bet=bet * CHIP),) if bet else () for bet in bets)
        return table._initial_deal(key, seats)

    def _computers_bet(self, seat: int) -> int | None:
        """Bet a tenth of the chips, or in a match's last round enough to pass the leader."""
        purse = self._player_at(seat).purse
        if purse.is_broke:
            return None
        bet = max(purse.chips // (10 * CHIP), BETS[0])
        lead = max((each.purse.chips for each in self.players if each.has_played), default=0)
        if self.round.number + 1 == self.rules.match and lead > purse.chips:
            bet = max(bet, (lead - purse.chips) // CHIP + 1)
        return min(bet, purse.highest_bet)

    def _check_bets(self, bets: Sequence[int | None]) -> None:
        purses = self.purses
        if len(bets) != len(purses):
            raise InvalidValueError(f"There are {len(purses)} seats but {len(bets)} bets.")
        if all(bet is None for bet in bets):
            raise InvalidValueError(Fault.NOBODY_BETS)
        for purse, bet in zip(purses, bets, strict=True):
            if bet is not None:
                purse.check_bet(bet)

    def deal_refusal(self) -> Refusal | None:
        return super().deal_refusal() or (None if self.bettors else Refusal.ALL_BROKE)

    def rebuy_refusal(self) -> Refusal | None:
        if self.rules.match:
            return Refusal.NO_CHIPS_IN_A_MATCH
        if any(self._may_rebuy()):
            return None
        return super().deal_refusal() or Refusal.NOT_BROKE

    def _may_rebuy(self) -> tuple[bool, ...]:
        """Say for each seat whether it is broke, with nothing at stake, in a game that goes on."""
        goes_on = not self.rules.match and self.round.number < MAX_ROUNDS
        return tuple(
            goes_on and purse.is_broke and (self.round.over or not hands)
            for purse, hands in zip(self.purses, self.round.seats, strict=True)
        )

    def rebuy(self, seat: int) -> Self:
        """Give new chips to a player who has run out."""
        check_range("The seat", seat, range(len(self.players)))
        purse = self.purses[seat]
        forbid(self.rebuy_refusal() or (None if self._may_rebuy()[seat] else Refusal.NOT_BROKE))
        return self._with_purse(
            seat,
            chips=purse.chips + BUY_IN,
            rebuys=purse.rebuys + 1,
            last_bet=purse.last_bet or FIRST_BET,
        )._with_events(Rebought(seat, BUY_IN))

    def view(self) -> CasinoView:
        return CasinoView(**self._view_fields(), can_rebuy=self._may_rebuy())

    def _moves_to_show(self) -> tuple[Move, ...]:
        if not self.peeked:
            return _INSURANCE_MOVES
        return (*_HAND_MOVES, Move.SURRENDER) if self.rules.surrender else _HAND_MOVES

    def _refusal(self, turn: Place, move: Move) -> Refusal | None:
        if move in _INSURANCE_MOVES:
            return Refusal.NO_INSURANCE if self.peeked else None
        if not self.peeked:
            return Refusal.INSURANCE_FIRST
        if move in _FREE_MOVES:
            return None
        hand = self.round.hand_at(turn)
        if len(hand.cards) != 2:
            return Refusal.NOT_TWO_CARDS
        if move is Move.SURRENDER:
            if not self.rules.surrender:
                return Refusal.NOT_IN_THESE_RULES
            if self.round.dealer.has_ace and not self.rules.hole_card:
                return Refusal.NOT_UNDER_AN_ACE
            return Refusal.NOT_AFTER_SPLIT if hand.from_split else None
        if move is Move.DOUBLE:
            if not self.rules.allows_doubling(hand.hard_total, hand.has_ace):
                return Refusal.NOT_9_TO_11
            if hand.from_split and not self.rules.double_after_split:
                return Refusal.NOT_AFTER_SPLIT
        elif POINTS[hand.cards[0]] != POINTS[hand.cards[1]]:
            return Refusal.NOT_A_PAIR
        elif len(self.round.seats[turn.seat]) >= self.rules.max_hands:
            return Refusal.TOO_MANY_HANDS
        return Refusal.TOO_FEW_CHIPS if self._player_at(turn.seat).purse.chips < hand.bet else None

    def _apply(self, turn: Place, move: Move) -> Self:
        hand = self.round.hand_at(turn)
        match move:
            case Move.HIT:
                return self._hit(turn)
            case Move.STAY:
                return self._with_hand(turn, stayed=True)
            case Move.DOUBLE:
                table = self._with_stake(turn.seat, hand.bet)
                return table._with_hand(turn, bet=2 * hand.bet, stayed=True)._hit(turn)
            case Move.SPLIT:
                first = replace(hand, cards=hand.cards[:1], from_split=True)
                second = BetHand(cards=hand.cards[1:], bet=hand.bet, from_split=True)
                table = self._with_stake(turn.seat, hand.bet)
                return replace(table, round=table.round.with_hands(turn, first, second))
            case Move.SURRENDER:
                return self._with_hand(turn, surrendered=True, stayed=True)
            case Move.INSURE:
                table = self._with_stake(turn.seat, hand.insurance_price)
                if is_even_money(hand, self.rules.payout):
                    table = table._with_events(TookEvenMoney())
                return table._with_hand(turn, insurance=hand.insurance_price)
            case Move.DECLINE:
                return self._with_hand(turn, insurance=0)

    def _forced_step(self) -> Self:
        if not self.peeked:
            place = self._next_to_insure()
            return self._with_turn(place) if place else self._peek()
        if place := self.round.first_open_place():
            if len(self.round.hand_at(place).cards) == 1:
                return self._complete_split_hand(place)
            return self._with_turn(place)
        return self._finish_dealer()._settle()

    def _deal_hole(self) -> Self:
        return super()._deal_hole() if self.rules.hole_card else self

    def _finish_dealer(self) -> Self:
        takes_second_card = self._needs_second_card()
        table = self._deal_second_card() if takes_second_card else self._show_hole_card()
        if is_dealer_blackjack(table.round.dealer):
            return table._with_events(Peeked(blackjack=True))
        if any(hand.is_contested for _, hand in self.round.hands()):
            return table._play_dealer(self.rules.hits_soft_17)
        return table if takes_second_card else table._with_events(NothingToBeat())

    def _needs_second_card(self) -> bool:
        return not self.rules.hole_card and any(
            hand.is_contested
            or hand.insurance
            or (hand.is_blackjack and self._may_have_blackjack())
            for _, hand in self.round.hands()
        )

    def _deal_second_card(self) -> Self:
        card, shoe, round = self._next_card()
        round = replace(round, dealer=Hand((*round.dealer.cards, card)))
        return replace(self, shoe=shoe, round=round.then(SecondCard(card)))

    def _may_have_blackjack(self) -> bool:
        return self.round.dealer.hard_total in (ACE, TEN)

    def _next_to_insure(self) -> Place | None:
        if self.round.dealer.has_ace:
            for place, hand in self.round.hands():
                if hand.insurance is None and self.purses[place.seat].chips >= hand.insurance_price:
                    return place
        return None

    def _peek(self) -> Self:
        events: list[Event] = []
        if self.round.dealer.has_ace:
            hands = self.round.hands()
            events += [CannotInsure(at.seat) for at, hand in hands if hand.insurance is None]
        if self.rules.hole_card and self._may_have_blackjack():
            if is_dealer_blackjack(self._dealer_with_hole_card()):
                table = replace(self, peeked=True)._with_events(*events)._show_hole_card()
                return table._with_events(Peeked(blackjack=True))._settle()
            events.append(Peeked(blackjack=False))
        events += [HasBlackjack(at.seat) for at, hand in self.round.hands() if hand.is_blackjack]
        return replace(self, peeked=True)._with_events(*events)

    def _complete_split_hand(self, place: Place) -> Self:
        table = self._hit(place)
        if not self.round.hand_at(place).has_ace:
            return table
        table = table._with_hand(place, stayed=True)
        is_last = place.hand == len(self.round.seats[place.seat]) - 1
        return table._with_events(SplitAceStood()) if is_last else table

    def _settle(self) -> Self:
        table = self
        for place, hand in self.round.hands():
            settled = paid(hand, self.round.dealer, self.rules.payout)
            table = replace(table, round=table.round.with_hands(place, settled))
        for seat in range(len(self.round.seats)):
            table = table._with_payment(seat)
        return table._end_round(*table._payments())._with_the_broke_caught_up()

    def _with_the_broke_caught_up(self) -> Self:
        table = self
        for seat, player in enumerate(self.players):
            if self.rules.catches_up and player.is_out and not self.match_won_by:
                table = table._with_player(seat, purse=player.purse.caught_up(CATCH_UP))
                table = table._with_events(CaughtUp(seat, CATCH_UP))
        return table

    def _with_newcomer(self, name: str) -> Self:
        table = super()._with_newcomer(name)
        if not self.rules.catches_up:
            return table
        fewest = min(purse.chips for purse in self.purses)
        purse = Purse().caught_up(min(max(fewest, CATCH_UP), BUY_IN) - BUY_IN)
        return table._with_competitor(table.people[-1], purse=purse)

    def _with_payment(self, seat: int) -> Self:
        hands, player = self.round.seats[seat], self._player_at(seat)
        net = returned = 0
        for hand in hands:
            net, returned = net + hand.net, returned + hand.returned
        purse = player.purse.after(returned, net)
        return self._with_competitor(player, purse=purse, score=player.score.after(hands, net > 0))

    def _match_winners(self, length: int) -> tuple[Player, ...]:
        is_complete = self.round.number >= length
        people_can_go_on = self.rules.catches_up or bool(self.bettors)
        if not is_complete and people_can_go_on:
            return ()
        contenders = [person for person in self.people if person.has_played]
        if is_complete and (people_can_go_on or self.has_a_computer_in_play):
            contenders = [person for person in contenders if person in self.players] or contenders
        richest = at_the_top({person.id: person.purse.chips for person in contenders})
        return tuple(person for person in contenders if person.id in richest)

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

    def _with_stake(self, seat: int, amount: int) -> Self:
        return self._with_purse(seat, chips=self._player_at(seat).purse.chips - amount)

    def _with_purse(self, seat: int, **changes: Any) -> Self:
        player = self._player_at(seat)
        return self._with_competitor(player, purse=replace(player.purse, **changes))
