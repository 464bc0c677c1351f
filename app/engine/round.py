"""One round as it lies face up on the table. It holds no secret."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from .events import Event, Move, Moved, TookEvenMoney
from .hands import Hand

HandT = TypeVar("HandT", bound=Hand)


class Place(Struct, frozen=True):
    """Where a hand lies. Both numbers count from 0."""

    seat: int
    hand: int = 0


class Round(Struct, Generic[HandT], frozen=True):
    number: int
    """From 1. Round 0 is the empty table before the first deal."""
    players: tuple[int, ...]
    """The id of the player at each seat."""
    seats: tuple[tuple[HandT, ...], ...]
    """Each player's hands: none when sitting out, several after a split."""
    dealer: Hand = Hand()
    """The dealer's face-up cards."""
    events: tuple[Event, ...] = ()
    turn: Place | None = None
    over: bool = False

    @classmethod
    def empty(cls, number: int, players: tuple[int, ...]) -> Self:
        """Return a table with no cards on it, after round `number`."""
        return cls(number, players, ((),) * len(players), over=True)

    @property
    def active_hand(self) -> HandT | None:
        return None if self.turn is None else self.hand_at(self.turn)

    def hand_at(self, place: Place) -> HandT:
        return self.seats[place.seat][place.hand]

    def hands(self) -> Iterator[tuple[Place, HandT]]:
        """Return the players' hands in playing order."""
        for seat, hands in enumerate(self.seats):
            for index, hand in enumerate(hands):
                yield Place(seat, index), hand

    def first_open_place(self) -> Place | None:
        for place, hand in self.hands():
            if hand.is_open:
                return place
        return None

    def decisions_at(self, seat: int, hand: int) -> list[Moved]:
        decisions = (event for event in self.events if isinstance(event, Moved))
        return [moved for moved in decisions if (moved.seat, moved.hand) == (seat, hand)]

    def moves_at(self, seat: int, hand: int) -> list[Move]:
        return [moved.move for moved in self.decisions_at(seat, hand)]

    def took_even_money(self, seat: int) -> bool:
        return any(
            isinstance(move, Moved) and move.seat == seat and isinstance(then, TookEvenMoney)
            for move, then in pairwise(self.events)
        )

    def then(self, event: Event) -> Self:
        return replace(self, events=(*self.events, event))

    def with_hands(self, place: Place, *hands: HandT) -> Self:
        """Return the round with `hands` in place of the one at `place`."""
        seats = list(self.seats)
        held = seats[place.seat]
        seats[place.seat] = held[: place.hand] + hands + held[place.hand + 1 :]
        return replace(self, seats=tuple(seats))
