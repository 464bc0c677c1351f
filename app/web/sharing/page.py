"""What the invitation's page and the choice of seats show."""

from typing import NamedTuple

from ...game.invitation import Invitation
from ...game.lobby import Lobby
from ...game.participant import Participant
from ...game.state import BrowserState
from ..links import Unreachable, WayIn
from .forms import SittingForm, seating_of


class SeatShown(NamedTuple):
    number: int
    name: str
    is_mine: bool
    is_hosts: bool
    is_computer: bool
    can_hand_back: bool


class InvitationPage:
    def __init__(
        self, participant: Participant, invitation: Invitation, site: str | Unreachable
    ) -> None:
        self.way_in = WayIn(invitation.code, site)
        self.seats = _seats(participant)
        self.waiting = list(invitation.waiting)
        self.watchers = len(invitation.watchers(participant.game))


class SeatsPage:
    """The page on which a browser joins. `own` is that browser's state."""

    def __init__(self, me: Participant | Lobby, own: BrowserState, form: SittingForm) -> None:
        assert me.invitation is not None
        self.code = me.invitation.code
        self.form = form
        self.is_host = me.is_host
        self.is_guest = me.key in me.invitation.guests
        self.is_full = me.is_full
        self.puts_a_game_away = bool(own.running and not own.running.table.is_untouched)
        self.ends_own_invitation = own.invitation is not None
        if isinstance(me, Participant):
            self.seating = seating_of(me.game)
            self.free_seats = [seat for seat in _seats(me) if seat.is_hosts]


def _seats(participant: Participant) -> list[SeatShown]:
    mine, hosts = participant.seats, participant.free_seats
    computers = participant.game.table.computers
    return [
        SeatShown(
            number=seat + 1,
            name=name,
            is_mine=seat in mine,
            is_hosts=seat in hosts,
            is_computer=seat in computers,
            can_hand_back=seat not in (*hosts, *computers)
            and (participant.is_host or seat in mine),
        )
        for seat, name in enumerate(participant.game.table.names)
    ]
