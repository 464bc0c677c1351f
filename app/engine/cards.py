"""Cards, written rank then suit: "AS", "TD", "7H"."""

import unicodedata
from collections.abc import Iterable

from .errors import Fault, InvalidValueError

Card = str

RANKS = "A23456789TJQK"
SUITS = "SHDC"
DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)

ACE = 1
TEN = 10
POINTS: dict[Card, int] = {card: min(RANKS.index(card[0]) + 1, TEN) for card in DECK}


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read cards such as "AS 10d, kh"."""
    cards = []
    # Letter by letter, since normalising a long run of marks takes quadratic time.
    plain = "".join(unicodedata.normalize("NFKC", letter) for letter in text)
    for word in plain.replace(",", " ").split():
        card = word.upper().replace("10", "T")
        if card not in POINTS:
            raise InvalidValueError(Fault.NOT_A_CARD, word=repr(word))
        cards.append(card)
    return tuple(cards)


def count_by_points(cards: Iterable[Card]) -> tuple[int, ...]:
    """Return how many aces, twos, ... and ten-value cards there are."""
    counts = [0] * TEN
    for card in cards:
        counts[POINTS[card] - 1] += 1
    return tuple(counts)
