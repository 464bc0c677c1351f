"""What a host keeps about its guests, and what a guest keeps about its host."""

import hashlib
import secrets
import time
from collections.abc import Collection
from enum import Enum, auto
from typing import Any, Self

from msgspec import Struct, field
from msgspec.structs import replace

from ..engine.names import as_read
from .game import Game

MOST_GUESTS = 20
OPEN_SECONDS = 24 * 60 * 60


def new_form_id() -> str:
    return secrets.token_hex(16)


class Denial(Enum):
    """Why this browser may not do what another might."""

    HOST_ONLY = auto()
    NO_SEAT = auto()
    NOT_YOUR_SEAT = auto()
    NOT_YOUR_NAME = auto()
    SEAT_TAKEN = auto()
    SEATS_CHANGED = auto()
    TOO_MANY_GUESTS = auto()
    INVITATION_ENDED = auto()


class DeniedError(Exception):
    def __init__(self, reason: Denial) -> None:
        super().__init__(reason.name)
        self.reason = reason


class Visit(Struct, frozen=True):
    """A guest's way to the table. Neither part ever leaves the server."""

    host: str
    """The id of the host's session."""
    key: str

    @classmethod
    def to(cls, host: str, form_id: str) -> Self:
        """A form that is sent again, as its answer with the cookie was lost, gives the same key."""
        return cls(host, hashlib.sha256(form_id.encode()).hexdigest()[:24])


class Guest(Struct, frozen=True):
    lost_seat_in: int | None = None
    """The round in or after which a seat went back to the host."""
    came_from: str | None = None
    """The game that was on the table before this one, if the guest was there."""
    joined_by: str | None = None
    """The id of the form that last got it a new seat, which must not get another."""


class Invitation(Struct, frozen=True):
    code: str
    active: int = field(default_factory=lambda: int(time.time()))
    """When the game last changed, in Unix time."""
    changes: int = 0
    guests: dict[str, Guest] = {}
    """By key."""
    holders: dict[int, str] = {}
    """A guest's key by entrant, even after that player has left. The rest are the host's."""
    waiting: dict[str, str] = {}
    """A guest's key for each name that gets a seat when the round is over."""
    bets: dict[int, int | None] = {}
    """Those sent for the next round, by entrant. None sits it out."""

    @property
    def has_lapsed(self) -> bool:
        return time.time() >= self.active + OPEN_SECONDS

    def changed(self, **changes: Any) -> Self:
        return replace(self, changes=self.changes + 1, **changes)

    def admitting(self, key: str) -> Self:
        if key not in self.guests and len(self.guests) >= MOST_GUESTS:
            raise DeniedError(Denial.TOO_MANY_GUESTS)
        return self.with_guest(key, lost_seat_in=None)

    def with_guest(self, key: str, **changes: Any) -> Self:
        guest = replace(self.guests.get(key, Guest()), **changes)
        return self.changed(guests=self.guests | {key: guest})

    def without(self, key: str) -> Self:
        held = [entrant for entrant, holder in self.holders.items() if holder == key]
        return self.handing(held, None).changed(
            guests={other: guest for other, guest in self.guests.items() if other != key},
            waiting={name: other for name, other in self.waiting.items() if other != key},
        )

    def handing(self, entrants: Collection[int], key: str | None) -> Self:
        """To that guest, or with None to the host. Whoever gets a seat bets for it afresh."""
        holders = {each: holder for each, holder in self.holders.items() if each not in entrants}
        return (self.with_guest(key, lost_seat_in=None) if key else self).changed(
            holders=holders | dict.fromkeys(entrants, key) if key else holders,
            bets={each: bet for each, bet in self.bets.items() if each not in entrants},
        )

    def following(self, old: Game, new: Game) -> Self:
        """At another game, guests keep the seats of players with the same names."""
        known = {as_read(each.name): self.holders.get(each.number) for each in old.table.entrants}
        seated = {as_read(name): known[as_read(name)] for name in old.table.names}
        seated |= {as_read(name): key for name, key in self.waiting.items()}
        sitting = {player.entrant for player in new.table.players}
        holders = {
            each.number: key
            for each in new.table.entrants
            if (key := (seated if each.number in sitting else known).get(as_read(each.name)))
        }
        unseated = set(seated.values()).difference(map(holders.get, sitting))
        return self.changed(
            active=int(time.time()),
            guests={
                key: Guest(new.table.round.number if key in unseated else None, came_from=old.id)
                for key in self.guests
            },
            holders=holders,
            waiting={},
            bets={},
        )
