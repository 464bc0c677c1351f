"""What the invitation's page and the choice of seats show."""

from typing import NamedTuple

import segno
from markupsafe import Markup

from ...engine.names import SEATS
from ...game.invitation import Invitation
from ...game.participant import Participant
from ...game.state import BrowserState
from .forms import SittingForm, seating_of
from .links import Unreachable


class SeatShown(NamedTuple):
    number: int
    name: str
    is_mine: bool
    is_hosts: bool
    can_hand_back: bool


class InvitationPage:
    def __init__(
        self, participant: Participant, invitation: Invitation, site: str | Unreachable
    ) -> None:
        self.code = invitation.code
        self.link = f"{site}/at/{self.code}" if isinstance(site, str) else None
        self.unreachable = site if isinstance(site, Unreachable) else None
        self.qr = qr_code(self.link) if self.link else None
        self.seats = _seats(participant)
        self.waiting = list(invitation.waiting)
        holders = (
            invitation.holders.get(player.entrant) for player in participant.game.table.players
        )
        self.watchers = len(invitation.guests.keys() - {*holders, *invitation.waiting.values()})


class SeatsPage:
    """The page on which a guest chooses a seat. `own` is that guest's own state."""

    def __init__(self, participant: Participant, own: BrowserState, form: SittingForm) -> None:
        invitation = participant.invitation
        assert invitation is not None
        self.code = invitation.code
        self.form = form
        self.seating = seating_of(participant.game)
        self.is_host = participant.is_host
        self.is_guest = participant.key in invitation.guests
        self.free_seats = [seat for seat in _seats(participant) if seat.is_hosts]
        self.is_full = len(participant.game.table.players) + len(invitation.waiting) >= SEATS[-1]
        self.puts_a_game_away = bool(own.running and not own.running.table.is_untouched)
        self.ends_own_invitation = own.invitation is not None


def _seats(participant: Participant) -> list[SeatShown]:
    mine, hosts = participant.seats, participant.free_seats
    return [
        SeatShown(
            number=seat + 1,
            name=name,
            is_mine=seat in mine,
            is_hosts=seat in hosts,
            can_hand_back=seat not in hosts and (participant.is_host or seat in mine),
        )
        for seat, name in enumerate(participant.game.table.names)
    ]


def qr_code(link: str) -> Markup:
    """Return the link's QR code as an SVG that scales to its box."""
    code = segno.make_qr(link, error="m")
    return Markup(code.svg_inline(light="#fff", omitsize=True, svgclass=None, lineclass=None))
