"""A hand of cards and what it is worth."""

from enum import StrEnum

from msgspec import Struct

from .cards import ACE, POINTS, Card

TWENTY_ONE = 21
DEALER_STAYS_ON = 17
_ACES = frozenset(card for card, points in POINTS.items() if points == ACE)


class Outcome(StrEnum):
    BLACKJACK = "blackjack"
    WIN = "win"
    TIE = "tie"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"


def best_total(hard_total: int, has_ace: bool) -> int:
    """Count one ace as 11 instead of 1, unless that busts the hand."""
    return hard_total + 10 if has_ace and hard_total + 10 <= TWENTY_ONE else hard_total


def dealer_must_draw(total: int, soft: bool, hits_soft_17: bool) -> bool:
    return total < DEALER_STAYS_ON or (total == DEALER_STAYS_ON and soft and hits_soft_17)


class Hand(Struct, frozen=True, omit_defaults=True, tag="hand"):
    cards: tuple[Card, ...] = ()
    stayed: bool = False
    outcome: Outcome | None = None

    @property
    def hard_total(self) -> int:
        """Return the total with every ace as 1."""
        total = 0
        for card in self.cards:  # Several times as fast as sum() on so few.
            total += POINTS[card]
        return total

    @property
    def has_ace(self) -> bool:
        return not _ACES.isdisjoint(self.cards)

    @property
    def total(self) -> int:
        total = 0
        for card in self.cards:
            total += POINTS[card]
        return total if _ACES.isdisjoint(self.cards) else best_total(total, has_ace=True)

    @property
    def is_soft(self) -> bool:
        """Say whether an ace is counting 11."""
        return not _ACES.isdisjoint(self.cards) and self.total != self.hard_total

    @property
    def is_21(self) -> bool:
        return self.total == TWENTY_ONE

    @property
    def is_bust(self) -> bool:
        return self.hard_total > TWENTY_ONE

    @property
    def gain(self) -> int:
        """Return what this hand added to its player's standing."""
        return int(self.outcome is Outcome.WIN)

    @property
    def is_open(self) -> bool:
        """Say whether it may still take a card."""
        return not self.stayed and self.total < TWENTY_ONE
