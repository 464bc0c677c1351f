"""What the invitation's page and the choice of seats show."""

from typing import NamedTuple

from ...engine.names import SEATS
from ...game.invitation import Invitation
from ...game.member import Member
from ...game.shelf import Shelf
from .forms import SittingForm, seating_of
from .links import Unreachable
from .qr import qr_code


class SeatShown(NamedTuple):
    number: int
    name: str
    is_mine: bool
    is_hosts: bool
    can_hand_back: bool


class InvitationPage:
    def __init__(self, member: Member, invitation: Invitation, site: str | Unreachable) -> None:
        self.code = invitation.code
        self.link = f"{site}/at/{self.code}" if isinstance(site, str) else None
        self.unreachable = site if isinstance(site, Unreachable) else None
        self.qr = qr_code(self.link) if self.link else None
        self.seats = _seats(member)
        self.waiting = list(invitation.waiting)
        holders = (invitation.holders.get(player.entrant) for player in member.game.table.players)
        self.watchers = len(invitation.guests.keys() - {*holders, *invitation.waiting.values()})


class SeatsPage:
    """`own` is the shelf of the browser that is choosing."""

    def __init__(self, member: Member, own: Shelf, form: SittingForm) -> None:
        invitation = member.invitation
        assert invitation is not None
        self.code = invitation.code
        self.form = form
        self.seating = seating_of(member.game)
        self.is_host = member.is_host
        self.is_guest = member.key in invitation.guests
        self.free_seats = [seat for seat in _seats(member) if seat.is_hosts]
        self.is_full = len(member.game.table.players) + len(invitation.waiting) >= SEATS[-1]
        self.puts_a_game_away = bool(own.running and not own.running.table.is_untouched)
        self.ends_own_invitation = own.invitation is not None


def _seats(member: Member) -> list[SeatShown]:
    mine, hosts = member.seats, member.free_seats
    return [
        SeatShown(
            number=seat + 1,
            name=name,
            is_mine=seat in mine,
            is_hosts=seat in hosts,
            can_hand_back=seat not in hosts and (member.is_host or seat in mine),
        )
        for seat, name in enumerate(member.game.table.names)
    ]
