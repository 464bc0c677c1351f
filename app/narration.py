"""The game in words. The page and the terminal tell a round in these same sentences."""

from collections.abc import Sequence
from typing import Any, NamedTuple, assert_never

from .engine import events as on
from .engine.cards import RANKS, SUITS, Card
from .engine.casino.chips import CHIP, chips_text
from .engine.events import DEALER, Event, Move, WinReason
from .engine.hands import TWENTY_ONE, Hand, Outcome
from .engine.round import Round

_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king"
_RANK_NAMES = dict(zip(RANKS, _RANK_WORDS.split(), strict=True))
_SUIT_NAMES = dict(zip(SUITS, ("spades", "hearts", "diamonds", "clubs"), strict=True))
_SUIT_SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))
_ORDINALS = ("first", "second", "third", "fourth")


def card_name(card: Card) -> str:
    return f"{_RANK_NAMES[card[0]]} of {_SUIT_NAMES[card[1]]}"


def rank_with_article(card: Card) -> str:
    return f"{'an' if card[0] in 'A8' else 'a'} {_RANK_NAMES[card[0]]}"


def pair_of(rank: str) -> str:
    return f"a pair of {_RANK_NAMES[rank]}{'es' if rank == '6' else 's'}"


def rank_text(card: Card) -> str:
    return card[0].replace("T", "10")


def card_text(card: Card) -> str:
    return rank_text(card) + _SUIT_SYMBOLS[card[1]]


def is_red(card: Card) -> bool:
    return card[1] in "HD"


def total_text(hand: Hand) -> str:
    return total_words(hand.total, hand.is_soft)


def display_hand(hand: Hand) -> str:
    """A hand on one line, such as "A♠ 6♥ (soft 17)"."""
    return f"{' '.join(map(card_text, hand.cards))} ({total_text(hand)})"


def move_name(move: Move, round: Round[Any], seat: int) -> str:
    return "even money" if move is Move.INSURE and round.took_even_money(seat) else move


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def signed(number: float, places: int = 0) -> str:
    return _sign(round(number, places)) + f"{abs(number):.{places}f}"


def signed_chips(amount: int) -> str:
    return _sign(amount) + chips_text(abs(amount))


def percent(share: float, under: str = "under ", over: str = "over ") -> str:
    """Whole percents that never call the unlikely impossible, or the likely certain."""
    if 1e-9 < share <= 0.005:
        return f"{under}1%"
    return f"{over}99%" if 0.995 <= share < 1 - 1e-9 else f"{share:.0%}"


class Payment(NamedTuple):
    net: int
    reason: str


class Narrator:
    """Tells the events of one round."""

    def __init__(self, names: Sequence[str], round: Round[Any]) -> None:
        self._names = names
        self._round = round

    def prompt(self) -> str:
        """Whose turn it is; empty if nobody's."""
        turn = self._round.turn
        if turn is None:
            return ""
        hands = len(self._round.seats[turn.seat])
        which = f" on hand {turn.hand + 1} of {hands}" if hands > 1 else ""
        return f"{self._names[turn.seat]}, your move{which}."

    def situation(self) -> str:
        """What the player to act must know, for someone who cannot glance at the cards."""
        hand = self._round.active_hand
        if hand is None:
            return ""
        up_card = card_name(self._round.dealer.cards[0])
        return f"You have {total_text(hand)}, and the dealer shows the {up_card}."

    def results(self) -> list[str]:
        """Who won what and why; nothing while the round is being played."""
        if not self._round.over:
            return []
        told = (self.tell(event) for event in self._round.events if isinstance(event, on.Result))
        return list(filter(None, told))

    def tell(self, event: Event) -> str:
        """One sentence, or none where the cards speak for themselves."""
        match event:
            case on.Dealt():
                return ""
            case on.Moved():
                return self._move(event)
            case on.Drew():
                total = total_words(event.total, event.soft)
                ending = f"busts with {total}" if event.bust else f"has {total}"
                who = self._hand(event.seat, event.hand)
                return f"{who} draws the {card_name(event.card)} and {ending}."
            case on.Began(shuffled):
                done = "shuffled and dealt" if shuffled else "dealt"
                return f"Round {self._round.number:,}: the cards are {done}."
            case on.HoleShown(card):
                return f"The dealer turns over the {card_name(card)}."
            case on.SecondCard(card):
                return f"The dealer's second card is the {card_name(card)}."
            case on.DealerDrew(card, total, soft):
                return f"The dealer must draw on {total_words(total, soft)}: the {card_name(card)}."
            case on.DealerStopped(total, soft, bust):
                ending = "busts with" if bust else "must stay on"
                return f"The dealer {ending} {total_words(total, soft)}."
            case on.Won():
                return self._win(event)
            case on.Paid():
                payment = self.payment(event)
                return f"{self._hand(event.seat, event.hand)} {_in_a_sentence(payment)}."
            case on.InsurancePaid(seat) if self._round.took_even_money(seat):
                return ""
            case on.InsurancePaid(seat, net):
                result = "pays" if net > 0 else "loses"
                why = "2 to 1" if net > 0 else "the dealer had no blackjack"
                return f"{self._names[seat]}'s insurance {result} {_chips(net)}: {why}."
            case on.Peeked(blackjack):
                return "That is blackjack." if blackjack else "The dealer peeks: no blackjack."
            case on.TookEvenMoney():
                return "That is even money: it nets the bet either way."
            case on.CannotInsure(seat):
                return f"{self._names[seat]} has too few chips to insure."
            case on.HasBlackjack(seat):
                return f"{self._names[seat]} has blackjack."
            case on.SplitAceStood():
                return "Split aces get one card each."
            case on.NothingToBeat():
                return "No hand is left to beat, so the dealer draws nothing."
            case on.RanDry():
                return "The shoe is empty, so the discards are shuffled."
            case on.Rebought(seat, chips):
                return f"{self._names[seat]} takes {chips_text(chips)} new chips."
            case on.ShoeRetired():
                return "The next round gets a new shoe."
            case on.Renamed(seat, old_name):
                return f"{old_name} is now called {self._names[seat]}."
            case on.Joined(seat, returning):
                return f"{self._names[seat]} {'is back' if returning else 'joins the table'}."
            case on.Left(name):
                return f"{name} leaves the table."
            case _:
                assert_never(event)

    def payment(self, event: on.Paid) -> Payment:
        if self._round.took_even_money(event.seat):
            return Payment(self._round.seats[event.seat][event.hand].net, "even money")
        return Payment(event.net, _reason_for(event))

    def _hand(self, seat: int, hand: int) -> str:
        name = self._names[seat]
        return f"{name}'s {_ORDINALS[hand]} hand" if len(self._round.seats[seat]) > 1 else name

    def _move(self, event: on.Moved) -> str:
        name, total = self._names[event.seat], total_words(event.total, event.soft)
        match event.move:
            case Move.HIT:
                return ""
            case Move.STAY:
                return f"{self._hand(event.seat, event.hand)} stays on {total}."
            case Move.DOUBLE:
                return f"{name} doubles on {total}."
            case Move.SPLIT:
                return f"{name} splits."
            case Move.SURRENDER:
                return f"{name} surrenders {total}."
            case Move.INSURE:
                return f"{name} takes insurance."
            case Move.DECLINE:
                return f"{name} declines insurance."

    def _win(self, event: on.Won) -> str:
        *others, last = ("the dealer" if s == DEALER else self._names[s] for s in event.seats)
        if others:
            who = f"{', '.join(others)} and {last} tie"
        else:
            who = "The dealer wins" if event.seats == (DEALER,) else f"{last} wins"
        closeness = "the best total there is" if event.total == TWENTY_ONE else "closest to 21"
        why = {
            WinReason.DEALT_21: "21 on the deal",
            WinReason.HIT_21: "hitting 21 wins at once",
            WinReason.ALL_BUST: "every player is bust",
            WinReason.CLOSEST: f"{event.total} is {closeness}",
        }[event.reason]
        return f"{who}: {why}."


def _sign(number: float) -> str:
    return "+" if number > 0 else "−" if number < 0 else ""


def total_words(total: int, soft: bool) -> str:
    return f"soft {total}" if soft and total < TWENTY_ONE else str(total)


def _chips(net: int) -> str:
    return f"{chips_text(abs(net))} chip{'' if abs(net) == CHIP else 's'}"


def _in_a_sentence(payment: Payment) -> str:
    if not payment.net:
        return f"pushes and keeps the bet: {payment.reason}"
    return f"{'wins' if payment.net > 0 else 'loses'} {_chips(payment.net)}: {payment.reason}"


def _reason_for(event: on.Paid) -> str:
    dealers = f"the dealer's {'blackjack' if event.dealer_blackjack else event.dealer_total}"
    match event.outcome:
        case Outcome.BLACKJACK:
            return "blackjack"
        case Outcome.WIN if event.dealer_bust:
            return "the dealer is bust"
        case Outcome.WIN:
            return f"{event.total} beats {dealers}"
        case Outcome.PUSH:
            return f"both have {'blackjack' if event.dealer_blackjack else event.total}"
        case Outcome.BUST:
            return f"{event.total} is bust"
        case Outcome.SURRENDER:
            return "surrender costs half the bet"
        case _:
            return f"{dealers} beats {event.total}"
