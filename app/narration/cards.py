"""Cards and hands in words."""

from ..engine.cards import RANKS, SUITS, Card
from ..engine.hands import TWENTY_ONE, Hand
from .language import _

_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king"
_RANK_NAMES = dict(zip(RANKS, _RANK_WORDS.split(), strict=True))
_SUIT_NAMES = dict(zip(SUITS, ("spades", "hearts", "diamonds", "clubs"), strict=True))
_SUIT_SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))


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


def total_words(total: int, soft: bool) -> str:
    return _("soft %(total)s", total=total) if soft and total < TWENTY_ONE else str(total)


def total_text(hand: Hand) -> str:
    return total_words(hand.total, hand.is_soft)


def display_hand(hand: Hand) -> str:
    """A hand on one line, such as "A♠ 6♥ (soft 17)"."""
    return f"{' '.join(map(card_text, hand.cards))} ({total_text(hand)})"
