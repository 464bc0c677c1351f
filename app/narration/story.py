"""A round in sentences. The page and the terminal tell it in the same ones."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, assert_never

from ..engine import events as on
from ..engine.events import DEALER, Event, Move, WinReason
from ..engine.hands import TWENTY_ONE, Hand, Outcome
from ..engine.round import Round
from .cards import card_name, total_text, total_words
from .language import _, joined, listed, number
from .moves import move_label
from .numbers import chips_in_words, chips_text


class Payment(NamedTuple):
    net: int
    reason: str


class Narrator:
    """Tells the events of one round."""

    def __init__(
        self, names: Sequence[str], round: Round[Any], shown: Callable[[str], str] = str
    ) -> None:
        """`names` are ready to show. `shown` formats a name that is no longer at the table."""
        self._shown = shown
        self._names = names
        self._round = round

    def prompt(self) -> str:
        """Say whose turn it is, or return an empty string if it is nobody's."""
        turn = self._round.turn
        if turn is None:
            return ""
        name, hands = self._names[turn.seat], len(self._round.seats[turn.seat])
        if hands == 1:
            return _("%(name)s, your move.", name=name)
        return _(
            "%(name)s, your move on hand %(hand)s of %(hands)s.",
            name=name,
            hand=turn.hand + 1,
            hands=hands,
        )

    def situation(self) -> str:
        """Describe the hand to act and the up-card, for someone who cannot see the cards."""
        hand = self._round.active_hand
        if hand is None:
            return ""
        return _(
            "You have %(total)s, and the dealer shows the %(card)s.",
            total=self._hand_in_words(hand),
            card=card_name(self._round.dealer.cards[0]),
        )

    def results(self) -> list[str]:
        """Say who won what and why, once the round is over."""
        if not self._round.over:
            return []
        told = (self.tell(event) for event in self._round.events if isinstance(event, on.Result))
        return list(filter(None, told))

    def tell(self, event: Event) -> str:
        """Return the sentence for an event, or an empty string if it needs none."""
        match event:
            case on.Dealt():
                return ""
            case on.Moved():
                return self._move(event)
            case on.Drew():
                return self._draw(event)
            case on.StayedOn21(seat):
                return _("%(name)s's 21 stays by itself.", name=self._names[seat])
            case on.Began(shuffled) if shuffled:
                round = number(self._round.number)
                return _("Round %(round)s: the cards are shuffled and dealt.", round=round)
            case on.Began():
                return _("Round %(round)s: the cards are dealt.", round=number(self._round.number))
            case on.HoleShown(card):
                return _("The dealer turns over the %(card)s.", card=card_name(card))
            case on.SecondCard(card):
                return _("The dealer's second card is the %(card)s.", card=card_name(card))
            case on.DealerDrew(card, total, soft):
                return _(
                    "The dealer must draw on %(total)s: the %(card)s.",
                    total=total_words(total, soft),
                    card=card_name(card),
                )
            case on.DealerStopped(total, soft, bust) if bust:
                return _("The dealer busts with %(total)s.", total=total)
            case on.DealerStopped(total, soft):
                return _("The dealer must stay on %(total)s.", total=total_words(total, soft))
            case on.Won():
                return self._win(event)
            case on.Paid():
                return self._paid(event)
            case on.InsurancePaid():
                return self._insurance(event)
            case on.Peeked(blackjack) if blackjack:
                return _("That is blackjack.")
            case on.Peeked():
                return joined(" ", [_("The dealer peeks: no blackjack."), *self._lost_insurance()])
            case on.TookEvenMoney():
                return _("That is even money: it nets the bet either way.")
            case on.CannotInsure(seat):
                return _("%(name)s has too few chips to insure.", name=self._names[seat])
            case on.HasBlackjack(seat):
                return _("%(name)s has blackjack.", name=self._names[seat])
            case on.SplitAceStood():
                return _("Split aces get one card each.")
            case on.NothingToBeat():
                return _("No hand is left to beat, so the dealer draws nothing.")
            case on.RanDry():
                return _("The shoe is empty, so the discards are shuffled.")
            case on.CaughtUp(seat, chips):
                values = {"name": self._names[seat], "chips": chips_text(chips)}
                return _("%(name)s is given %(chips)s to catch up.", **values)
            case on.Rebought(seat, chips):
                name = self._names[seat]
                return _("%(name)s takes %(chips)s new chips.", name=name, chips=chips_text(chips))
            case on.ShoeRetired():
                return _("The next round gets a new shoe.")
            case on.Renamed(seat, old_name):
                old = self._shown(old_name)
                return _("%(old)s is now called %(name)s.", old=old, name=self._names[seat])
            case on.Joined(seat, returning) if returning:
                return _("%(name)s is back.", name=self._names[seat])
            case on.Joined(seat):
                return _("%(name)s joins the table.", name=self._names[seat])
            case on.Left(name):
                return _("%(name)s leaves the table.", name=self._shown(name))
        assert_never(event)

    def payment(self, event: on.Paid) -> Payment:
        if self._round.took_even_money(event.seat):
            return Payment(self._round.seats[event.seat][event.hand].net, _("even money"))
        return Payment(event.net, _why_paid(event))

    def _hand_in_words(self, hand: Hand) -> str:
        return total_text(hand)

    def _hand(self, seat: int, hand: int) -> str:
        name = self._names[seat]
        if len(self._round.seats[seat]) == 1:
            return name
        return (
            _("%(name)s's first hand", name=name),
            _("%(name)s's second hand", name=name),
            _("%(name)s's third hand", name=name),
            _("%(name)s's fourth hand", name=name),
        )[hand]

    def _move(self, event: on.Moved) -> str:
        name, total = self._names[event.seat], total_words(event.total, event.soft)
        match event.move:
            case Move.HIT:
                return ""
            case Move.STAY:
                who = self._hand(event.seat, event.hand)
                return _("%(name)s stays on %(total)s.", name=who, total=total)
            case Move.DOUBLE:
                return _("%(name)s doubles on %(total)s.", name=name, total=total)
            case Move.SPLIT:
                return _("%(name)s splits.", name=name)
            case Move.SURRENDER:
                return _("%(name)s surrenders %(total)s.", name=name, total=total)
            case Move.INSURE:
                return _("%(name)s takes insurance.", name=name)
            case Move.DECLINE:
                return _("%(name)s declines insurance.", name=name)

    def _draw(self, event: on.Drew) -> str:
        values = {
            "name": self._hand(event.seat, event.hand),
            "card": card_name(event.card),
            "total": total_words(event.total, event.soft),
        }
        if event.bust:
            return _("%(name)s draws the %(card)s and busts with %(total)s.", **values)
        return _("%(name)s draws the %(card)s and has %(total)s.", **values)

    def _win(self, event: on.Won) -> str:
        why = _why_won(event)
        if event.seats == (DEALER,):
            return _("The dealer wins: %(why)s.", why=why)
        names = [_("the dealer") if seat == DEALER else self._names[seat] for seat in event.seats]
        if len(names) > 1:
            return _("%(names)s tie: %(why)s.", names=listed(names), why=why)
        return _("%(name)s wins: %(why)s.", name=names[0], why=why)

    def _paid(self, event: on.Paid) -> str:
        (net, why), name = self.payment(event), self._hand(event.seat, event.hand)
        if not net:
            return _("%(name)s pushes and keeps the bet: %(why)s.", name=name, why=why)
        if net > 0:
            return _("%(name)s wins %(chips)s: %(why)s.", name=name, chips=_chips(net), why=why)
        return _("%(name)s loses %(chips)s: %(why)s.", name=name, chips=_chips(net), why=why)

    def _lost_insurance(self) -> list[str]:
        insured = (
            event.seat
            for event in self._round.events
            if isinstance(event, on.Moved) and event.move is Move.INSURE
        )
        return [
            _("%(name)s's insurance is lost.", name=self._names[seat])
            for seat in insured
            if not self._round.took_even_money(seat)
        ]

    def _insurance(self, event: on.InsurancePaid) -> str:
        if self._round.took_even_money(event.seat):
            return ""
        values = {"name": self._names[event.seat], "chips": _chips(event.net)}
        if event.net > 0:
            return _("%(name)s's insurance pays %(chips)s: 2 to 1.", **values)
        return _("%(name)s's insurance loses %(chips)s: the dealer had no blackjack.", **values)


def move_name(move: Move, round: Round[Any], seat: int) -> str:
    is_even_money = move is Move.INSURE and round.took_even_money(seat)
    return _("Even money") if is_even_money else move_label(move)


def _chips(net: int) -> str:
    return chips_in_words(abs(net))


def _why_won(event: on.Won) -> str:
    match event.reason:
        case WinReason.DEALT_21:
            return _("21 on the deal")
        case WinReason.HIT_21:
            return _("hitting 21 wins at once")
        case WinReason.ALL_BUST:
            return _("every player is bust")
        case WinReason.CLOSEST if event.total == TWENTY_ONE:
            return _("21 is the best total there is")
        case WinReason.CLOSEST:
            return _("%(total)s is closest to 21", total=event.total)


def _why_paid(event: on.Paid) -> str:
    totals = {"total": event.total, "dealer": event.dealer_total}
    match event.outcome:
        case Outcome.BLACKJACK:
            return _("blackjack")
        case Outcome.WIN if event.dealer_bust:
            return _("the dealer is bust")
        case Outcome.WIN:
            return _("%(total)s beats the dealer's %(dealer)s", **totals)
        case Outcome.PUSH if event.dealer_blackjack:
            return _("both have blackjack")
        case Outcome.PUSH:
            return _("both have %(total)s", **totals)
        case Outcome.BUST:
            return _("%(total)s is bust", **totals)
        case Outcome.SURRENDER:
            return _("surrender costs half the bet")
    if event.dealer_blackjack:
        return _("the dealer's blackjack beats %(total)s", **totals)
    return _("the dealer's %(dealer)s beats %(total)s", **totals)
