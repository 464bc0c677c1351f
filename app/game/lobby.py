"""A lobby: an invitation that has no game yet, and what a host or guest can do in it."""

from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from ..engine.errors import Fault, InvalidValueError
from ..engine.names import SEATS, default_name, seat_name
from ..engine.roster import computers_name
from .invitation import HOST, Invitation
from .state import BrowserState, Update


class Lobby(NamedTuple):
    state: BrowserState
    """The host's."""
    invitation: Invitation
    key: str | None = None
    """None for the host."""

    @property
    def is_host(self) -> bool:
        return self.key is None

    @property
    def poll_tag(self) -> str:
        return f"lobby.{self.invitation.code}.{self.invitation.changes}"

    @property
    def names(self) -> list[str]:
        """Return the players' names, in the order of their seats."""
        return list(self.invitation.waiting)

    @property
    def own_names(self) -> list[str]:
        own = (name for name, key in self.invitation.waiting.items() if key == (self.key or HOST))
        return [name for name in own if name not in self.invitation.computers]

    @property
    def computers(self) -> list[int]:
        """Return the seats of the computer players."""
        return [seat for seat, name in enumerate(self.names) if name in self.invitation.computers]

    @property
    def is_full(self) -> bool:
        return len(self.names) >= SEATS[-1]

    def watch(self) -> Update:
        return self._with(self.invitation.admit(self.key) if self.key else self.invitation)

    def join(self, typed: str, form_id: str = "") -> Update:
        """Give a player the next seat. A guest's form with the same id counts once."""
        invitation = self.invitation
        if self.key:
            if invitation.guest(self.key).joined_by == form_id:
                return Update(self.state)
            invitation = invitation.admit(self.key).with_guest(self.key, joined_by=form_id)
        if self.is_full:
            raise InvalidValueError(Fault.NO_FREE_SEAT, most=SEATS[-1])
        unused = (
            name for name in map(default_name, count(len(self.names))) if name not in self.names
        )
        name = seat_name(typed if typed.strip() else next(unused), self.names)
        return self._with(invitation.changed(waiting=invitation.waiting | {name: self.key or HOST}))

    def join_computer(self, typed: str) -> Update:
        name = computers_name(typed, self.names)
        with_it = self.invitation.changed(computers=(*self.invitation.computers, name))
        return self._replace(invitation=with_it).join(name)

    def remove(self, name: str) -> Update:
        """Remove a player. If the host removes a guest's last player, the guest goes too."""
        waiting = {other: key for other, key in self.invitation.waiting.items() if other != name}
        computers = tuple(other for other in self.invitation.computers if other != name)
        invitation = self.invitation.changed(waiting=waiting, computers=computers)
        holder = self.invitation.waiting.get(name)
        if holder and self.is_host and holder not in waiting.values():
            invitation = invitation.without(holder)
        return self._with(invitation)

    def depart(self) -> Update:
        return self._with(self.invitation.without(self.key) if self.key else self.invitation)

    def recode(self, code: str) -> Update:
        return self._with(self.invitation.recoded(code, None))

    def end_invitation(self) -> Update:
        return Update(replace(self.state, invitation=None))

    def _with(self, invitation: Invitation) -> Update:
        return Update(replace(self.state, invitation=invitation.just_active()))
