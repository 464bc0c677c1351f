"""Cards and hands in words."""

from ..engine.cards import SUITS, Card
from ..engine.hands import TWENTY_ONE, Hand
from .language import N_, _

_RANKS = {
    "A": N_("ace"),
    "2": N_("two"),
    "3": N_("three"),
    "4": N_("four"),
    "5": N_("five"),
    "6": N_("six"),
    "7": N_("seven"),
    "8": N_("eight"),
    "9": N_("nine"),
    "T": N_("ten"),
    "J": N_("jack"),
    "Q": N_("queen"),
    "K": N_("king"),
}
_ONE_CARD = {
    "A": N_("an ace"),
    "2": N_("a two"),
    "3": N_("a three"),
    "4": N_("a four"),
    "5": N_("a five"),
    "6": N_("a six"),
    "7": N_("a seven"),
    "8": N_("an eight"),
    "9": N_("a nine"),
    "T": N_("a ten"),
    "J": N_("a jack"),
    "Q": N_("a queen"),
    "K": N_("a king"),
}
_PAIRS = {
    "A": N_("a pair of aces"),
    "2": N_("a pair of twos"),
    "3": N_("a pair of threes"),
    "4": N_("a pair of fours"),
    "5": N_("a pair of fives"),
    "6": N_("a pair of sixes"),
    "7": N_("a pair of sevens"),
    "8": N_("a pair of eights"),
    "9": N_("a pair of nines"),
    "T": N_("a pair of tens"),
}
_SUITS = {"S": N_("spades"), "H": N_("hearts"), "D": N_("diamonds"), "C": N_("clubs")}
_SUIT_SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))


def card_name(card: Card) -> str:
    return _("%(rank)s of %(suit)s", rank=_(_RANKS[card[0]]), suit=_(_SUITS[card[1]]))


def rank_with_article(card: Card) -> str:
    return _(_ONE_CARD[card[0]])


def pair_of(rank: str) -> str:
    """Name a pair as the chart does, where all cards that count ten are tens."""
    return _(_PAIRS[rank])


def rank_text(card: Card) -> str:
    return card[0].replace("T", "10")


def card_text(card: Card) -> str:
    return rank_text(card) + _SUIT_SYMBOLS[card[1]]


def is_red(card: Card) -> bool:
    return card[1] in "HD"


def total_words(total: int, soft: bool) -> str:
    return _("soft %(total)s", total=total) if soft and total < TWENTY_ONE else str(total)


def total_text(hand: Hand) -> str:
    """Word a hand's total. Nobody calls a lone ace soft."""
    return total_words(hand.total, hand.is_soft and len(hand.cards) > 1)


def display_hand(hand: Hand) -> str:
    """Return a hand on one line, such as "A♠ 6♥ (soft 17)". Always in English."""
    soft = "soft " if hand.is_soft and not hand.is_21 else ""
    return f"{' '.join(map(card_text, hand.cards))} ({soft}{hand.total})"
