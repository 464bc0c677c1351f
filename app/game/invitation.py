"""What a host keeps about its guests, and what a guest keeps about its host."""

import hashlib
import secrets
import time
from collections.abc import Collection, Mapping
from enum import Enum, auto
from functools import reduce
from typing import Any, Self

from msgspec import Struct, field
from msgspec.structs import replace

from ..engine.names import default_number, namesake
from .game import Game

MOST_GUESTS = 20
OPEN_SECONDS = 24 * 60 * 60
HOST = ""
"""Stands for the host where a guest would have its key."""
_MOST_GAMES_REMEMBERED = 20


def new_form_id() -> str:
    return secrets.token_hex(16)


class Denial(Enum):
    """The reasons why a browser may not do something at a shared table."""

    HOST_ONLY = auto()
    NO_SEAT = auto()
    NOT_YOUR_SEAT = auto()
    NOT_YOUR_NAME = auto()
    SEAT_TAKEN = auto()
    SEATS_CHANGED = auto()
    TOO_MANY_GUESTS = auto()
    INVITATION_ENDED = auto()
    TOO_SOON = auto()


class DeniedError(Exception):
    def __init__(self, reason: Denial) -> None:
        super().__init__(reason.name)
        self.reason = reason


class GuestPass(Struct, frozen=True):
    """What a guest's session keeps to reach the host's table. It never leaves the server."""

    host: str
    """The id of the host's session."""
    key: str

    @classmethod
    def to(cls, host: str, form_id: str) -> Self:
        """Make a pass. Sending the same form again gives the same key, and so the same seat."""
        return cls(host, _digest(form_id))


class Guest(Struct, frozen=True):
    lost_seat_in: int | None = None
    """The round in or after which a seat went back to the host."""
    came_from: str | None = None
    """The game that was on the table before this one, if the guest was there."""
    joined_by: str | None = None
    """The id of the form that last got it a new seat, which must not get another."""
    browsers: tuple[str, ...] = ()
    """A digest of each session that has this key. A form that is sent again adds one."""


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
    """The bets sent for the next round, by entrant. None sits it out."""

    waiting_since: float = 0
    """When the table began to wait for whoever is awaited now, in Unix time."""
    skipped: dict[str, int] = {}
    """The round in which each browser was skipped, by key. Acting again clears its entry."""
    earlier_holders: dict[str, dict[int, str]] = {}
    """The `holders` of each game that has left the table, by its id."""
    computers: tuple[str, ...] = ()
    """In a lobby, the names among those `waiting` that are computer players'."""

    @property
    def has_lapsed(self) -> bool:
        return time.time() >= self.active + OPEN_SECONDS

    def changed(self, **changes: Any) -> Self:
        return replace(self, changes=self.changes + 1, **changes)

    def admit(self, key: str) -> Self:
        return self.with_guest(key, lost_seat_in=None)

    def admit_browser(self, key: str, session_id: str, game: Game | None) -> Self:
        """Count one more browser as a guest. At the limit, watchers make room for a player."""
        if self.has_admitted(key, session_id):
            return self
        invitation = self.with_guest(
            key, browsers=(*self.guests[key].browsers, _digest(session_id))
        )
        while sum(len(guest.browsers) or 1 for guest in invitation.guests.values()) > MOST_GUESTS:
            watchers = invitation.watchers(game)
            if key in watchers or not watchers:
                raise DeniedError(Denial.TOO_MANY_GUESTS)
            invitation = invitation.without(watchers[0])
        return invitation

    def guest(self, key: str | None) -> Guest:
        return self.guests.get(key or HOST, Guest())

    def watchers(self, game: Game | None) -> list[str]:
        """Return the keys of the guests who have no seat and wait for none, earliest first."""
        playing = self._seated(game).values()
        return [key for key in self.guests if key not in playing]

    def guests_names(self, game: Game | None) -> list[str]:
        """Return the players whose seats guests hold or wait for."""
        return [name for name, key in self._seated(game).items() if key]

    def recoded(self, code: str, game: Game | None) -> Self:
        """Take a new code, and drop those who only watch."""
        return reduce(type(self).without, self.watchers(game), self).changed(code=code)

    def just_active(self) -> Self:
        return replace(self, active=int(time.time()))

    def has_admitted(self, key: str, session_id: str) -> bool:
        return key in self.guests and _digest(session_id) in self.guests[key].browsers

    def with_guest(self, key: str, **changes: Any) -> Self:
        guest = replace(self.guests.get(key, Guest()), **changes)
        return self.changed(guests=self.guests | {key: guest})

    def without(self, key: str) -> Self:
        held = [entrant for entrant, holder in self.holders.items() if holder == key]
        return self.hand_over(held, None).changed(
            guests={other: guest for other, guest in self.guests.items() if other != key},
            skipped={other: round for other, round in self.skipped.items() if other != key},
            waiting={name: other for name, other in self.waiting.items() if other != key},
        )

    def hand_over(self, entrants: Collection[int], key: str | None) -> Self:
        """Give these players to a guest, or with None to the host, and drop their pending bets."""
        holders = {each: holder for each, holder in self.holders.items() if each not in entrants}
        return (self.with_guest(key, lost_seat_in=None) if key else self).changed(
            waiting_since=time.time(),
            holders=holders | dict.fromkeys(entrants, key) if key else holders,
            bets={each: bet for each, bet in self.bets.items() if each not in entrants},
        )

    def follow(self, old: Game | None, new: Game) -> Self:
        """Move to another game. Guests get their old seats there, or the seats with their names."""
        known = {e.name: self.holders.get(e.number) for e in old.table.entrants} if old else {}
        seated, sitting = self._seated(old), {player.entrant for player in new.table.players}
        computers = {person.entrant for person in new.table.people if person.is_computer}
        holders = {
            each.number: key
            for each in new.table.entrants
            if each.number not in computers
            and (key := _holder_of(each.name, seated if each.number in sitting else known))
        }
        earlier = self.earlier_holders.get(new.id, {})
        holders |= {entrant: key for entrant, key in earlier.items() if key in self.guests}
        unseated = set(seated.values()).difference(map(holders.get, sitting))
        guests = {
            key: Guest(
                new.table.round.number if key in unseated else None,
                came_from=old.id if old else None,
                browsers=guest.browsers,
            )
            for key, guest in self.guests.items()
        }
        return self._after(old).changed(guests=guests, holders=holders)

    def as_lobby(self, old: Game) -> Self:
        """Turn into a lobby. If any guest was playing, the game's players wait in it."""
        seated = self._seated(old)
        waiting = {
            name: key or HOST for name, key in seated.items() if key or not default_number(name)
        }
        if not any(seated.values()):
            waiting = {}
        computers = tuple(p.name for p in old.table.players if p.is_computer and p.name in waiting)
        return self._after(old).changed(waiting=waiting, holders={}, computers=computers)

    def _after(self, old: Game | None) -> Self:
        earlier = [*self.earlier_holders.items(), *([(old.id, self.holders)] if old else [])]
        return self.just_active().changed(
            waiting={},
            computers=(),
            bets={},
            skipped={},
            waiting_since=time.time(),
            earlier_holders=dict(earlier[-_MOST_GAMES_REMEMBERED:]),
        )

    def _seated(self, game: Game | None) -> dict[str, str | None]:
        """Return the key of whoever holds each seat, or waits for one, by the player's name."""
        players = game.table.players if game else ()
        return {each.name: self.holders.get(each.entrant) for each in players} | self.waiting


def _holder_of(name: str, holders: Mapping[str, str | None]) -> str | None:
    return holders.get(namesake(name, holders) or name)


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()[:24]
