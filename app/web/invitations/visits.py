"""The way from a code to a host's table, for a browser that need not be its guest yet."""

from collections.abc import Callable

from ...game.invitation import Denial, DeniedError, Visit
from ...game.member import Member
from ...game.shelf import Update
from ...store import codes
from ...store.repository import Snapshot
from .. import current


def claim_code() -> str:
    return codes.claim(current.store(), current.snapshot().owner)


def invited_by(code: str) -> Snapshot | None:
    """The host whose open invitation has this code."""
    owner = codes.host_of(current.store(), code)
    host = current.load_host(owner) if owner else None
    return host if host and host.shelf.invitation and host.shelf.invitation.code == code else None


def member_at(host: Snapshot, form_id: str = "") -> Member:
    """This browser at an inviting host's table: that host, a guest, or about to be one."""
    if host.shelf.running is None or host.shelf.invitation is None:
        raise DeniedError(Denial.INVITATION_ENDED)
    is_host = host.owner == current.snapshot().owner
    return Member(host.shelf, host.shelf.running, None if is_host else _visit_to(host, form_id).key)


def visit(host: Snapshot, form_id: str, action: Callable[[Member], Update]) -> None:
    """Act there as a guest, and from now on be at that table."""
    current.require_session()
    pointer, invitation = _visit_to(host, form_id), host.shelf.invitation

    def on_the_latest(latest: Snapshot) -> Update:
        shelf = latest.shelf
        if not (invitation and shelf.invitation and shelf.invitation.code == invitation.code):
            raise DeniedError(Denial.INVITATION_ENDED)
        return action(member_at(latest, form_id))

    # The host's first: a seat that was refused then leaves this browser's own game on its table.
    current.change_host(host, on_the_latest)
    current.change_place(lambda own: own.shelf.visiting(pointer))


def _visit_to(host: Snapshot, form_id: str) -> Visit:
    known = current.snapshot().shelf.visit
    return known if known and known.host == host.owner else Visit.to(host.owner, form_id)
