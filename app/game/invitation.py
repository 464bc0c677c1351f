"""What a host keeps about its guests, and what a guest keeps about its host."""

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


class Denial(Enum):
    """Why this browser may not do what another might."""

    HOST_ONLY = auto()
    NO_SEAT = auto()
    NOT_YOUR_SEAT = auto()
    NOT_YOUR_NAME = auto()
    SEAT_TAKEN = auto()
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
    key: str = field(default_factory=lambda: secrets.token_urlsafe(12))


class Guest(Struct, frozen=True):
    lost_seat_in: int | None = None
    """The round in or after which the host took a seat back."""
    came_from: str | None = None
    """The game that was on the table before this one, if the guest was there."""


class Invitation(Struct, frozen=True):
    code: str
    active: int = field(default_factory=lambda: int(time.time()))
    """When the game last changed, in Unix time."""
    changes: int = 0
    guests: dict[str, Guest] = {}
    """By key."""
    holders: dict[int, str] = {}
    """A guest's key by player's id, even after that player has left. The rest are the host's."""
    waiting: dict[str, str] = {}
    """A guest's key for each name that gets a seat when the round is over."""
    bets: dict[int, int | None] = {}
    """Those sent for the next round, by player's id. None sits it out."""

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
        held = [player for player, holder in self.holders.items() if holder == key]
        return self.handing(held, None).changed(
            guests={other: guest for other, guest in self.guests.items() if other != key},
            waiting={name: other for name, other in self.waiting.items() if other != key},
        )

    def handing(self, players: Collection[int], key: str | None) -> Self:
        """To that guest, or with None to the host. Whoever gets a seat bets for it afresh."""
        holders = {id: holder for id, holder in self.holders.items() if id not in players}
        return self.changed(
            holders=holders | dict.fromkeys(players, key) if key else holders,
            bets={id: bet for id, bet in self.bets.items() if id not in players},
        )

    def following(self, old: Game, new: Game) -> Self:
        """At another game, guests keep the seats of players with the same names."""
        held = {player.name: self.holders.get(player.id) for player in old.table.players}
        keys = {as_read(name): key for name, key in (held | self.waiting).items()}
        return self.changed(
            active=int(time.time()),
            guests=dict.fromkeys(self.guests, Guest(came_from=old.id)),
            holders={p.id: key for p in new.table.players if (key := keys.get(as_read(p.name)))},
            waiting={},
            bets={},
        )
