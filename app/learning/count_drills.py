"""Drills on the count: the questions, and what is right."""

import math
from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import NamedTuple, Self

from msgspec import Struct

from ..coach.counting import tag_of
from ..coach.plays import Play
from ..coach.spots import ALL_ROWS, Spot, cards_for
from ..engine import Move
from ..engine.cards import DECK, Card

_STRETCHES = 4
_STRETCH = 12
"""Four of them leave four cards unseen, so that the count need not end at 0."""
_TRUE_COUNTS = (-5, 8)
_MOST_DEALT = 0.85


class Deck(Struct, frozen=True):
    """Cards to count, with a checkpoint after each stretch."""

    cards: tuple[Card, ...]

    @classmethod
    def drawn(cls, chance: Random) -> Self:
        return cls(tuple(chance.sample(DECK, _STRETCHES * _STRETCH)))

    @property
    def stretches(self) -> list[tuple[Card, ...]]:
        return [self.cards[at : at + _STRETCH] for at in range(0, len(self.cards), _STRETCH)]


class CountedCard(NamedTuple):
    card: Card
    tag: int
    count_after: int


class CheckedStretch(Struct, frozen=True):
    cards: list[CountedCard]
    said: int
    count: int
    has_slip: bool
    """False if these cards were counted rightly, even on top of an earlier slip."""


class DeckAnswer(Struct, frozen=True, tag="deck-answer"):
    deck: Deck
    counts: tuple[int, ...]
    milliseconds: int | None
    """None if it was untimed."""

    @property
    def is_right(self) -> bool:
        return all(stretch.said == stretch.count for stretch in self.checked())

    def checked(self) -> list[CheckedStretch]:
        stretches, count, error = [], 0, 0
        for cards, said in zip(self.deck.stretches, self.counts, strict=True):
            counted = []
            for card in cards:
                tag = tag_of(card)
                count += tag
                counted.append(CountedCard(card, tag, count))
            stretches.append(CheckedStretch(counted, said, count, said - count != error))
            error = said - count
        return stretches


class Tray(Struct, frozen=True):
    """A running count, and the discards of a shoe."""

    running_count: int
    decks: int
    discards: int

    @classmethod
    def drawn(cls, chance: Random, decks: int) -> Self:
        cards = decks * len(DECK)
        step = int(_finest_estimate(decks) * len(DECK))
        most = min(int(cards * _MOST_DEALT), cards - 2 * step)
        discards = chance.choice(range(step, most + 1, step))
        # The count strays furthest from 0 in the middle of a shoe.
        reach = 2 * math.sqrt(discards * (cards - discards) / cards)
        running = chance.uniform(*_TRUE_COUNTS) * (cards - discards) / len(DECK)
        return cls(round(max(-reach, min(running, reach))), decks, discards)

    @property
    def decks_dealt(self) -> Fraction:
        return Fraction(self.discards, len(DECK))

    @property
    def decks_left(self) -> Fraction:
        return self.decks - self.decks_dealt

    @property
    def true_count(self) -> Fraction:
        return self.running_count / self.decks_left

    @property
    def leeway(self) -> Fraction:
        return _finest_estimate(self.decks)

    @property
    def fair_answers(self) -> range:
        """Return the answers that follow from any estimate within the leeway."""
        low, high = sorted(
            self.running_count / (self.decks_left + error) for error in (-self.leeway, self.leeway)
        )
        half = Fraction(1, 2)
        return range(math.ceil(low - half), math.floor(high + half) + 1)


def _finest_estimate(decks: int) -> Fraction:
    """Return how closely the discards can be judged, in decks. A small pile is easier."""
    return Fraction(1, 4 if decks <= 2 else 2)


class TrayAnswer(Struct, frozen=True, tag="tray-answer"):
    tray: Tray
    said: int

    @property
    def is_right(self) -> bool:
        return self.said in self.tray.fair_answers


class CountDecision(Struct, frozen=True):
    """A hand whose move changes with the count, at some true count."""

    spot: str | None
    """None for insurance."""
    cards: tuple[Card, ...]
    up_card: Card
    true_count: int
    index: float
    at_or_above: Move
    below: Move
    without_surrender: bool

    @classmethod
    def drawn(cls, chance: Random, plays: Sequence[Play]) -> Self:
        """Draw a question. The more valuable plays, which are listed first, come more often."""
        [play] = chance.choices(plays, [1 / (place + 5) for place in range(len(plays))])
        *cards, up_card = cards_for(play.spot or Spot(chance.choice(ALL_ROWS), "A"), chance)
        # Never so near that the answer would depend on how the learner has rounded the index.
        true_count = round(play.index) + chance.choice((-3, -2, -1, -1, 1, 1, 2, 3))
        spot = str(play.spot) if play.spot else None
        return cls(
            spot,
            tuple(cards),
            up_card,
            true_count,
            play.index,
            play.move,
            play.below,
            play.without_surrender,
        )

    @property
    def moves(self) -> list[Move]:
        """Return the two moves, in an order that does not give the answer away."""
        return [move for move in Move if move in (self.at_or_above, self.below)]

    @property
    def right_move(self) -> Move:
        return self.at_or_above if self.true_count >= self.index else self.below


class DecisionAnswer(Struct, frozen=True, tag="decision-answer"):
    decision: CountDecision
    move: Move

    @property
    def is_right(self) -> bool:
        return self.move is self.decision.right_move


Question = Deck | Tray | CountDecision
CountAnswer = DeckAnswer | TrayAnswer | DecisionAnswer
