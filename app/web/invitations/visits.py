"""The way from a code to a host's table, for a browser that need not be its guest yet."""

from collections.abc import Callable

from msgspec.structs import astuple, replace

from ...game.invitation import Denial, DeniedError, GuestPass
from ...game.participant import Participant
from ...game.state import Update
from ...store import codes
from ...store.base import StoreError
from ...store.stored_session import StoredSession
from .. import current, rates

_ON_THE_WAY = "on_the_way"


def claim_code() -> str:
    return codes.claim(current.store(), current.stored().owner)


def mend_code() -> None:
    """Make sure that the code about to be shown leads to this table."""
    host = current.table_snapshot()
    if host.state.invitation:
        codes.mend(current.store(), host.owner, host.state.invitation.code)


def invited_by(code: str) -> StoredSession | None:
    """The host whose open invitation has this code."""
    owner = codes.host_of(current.store(), code)
    host = current.load_host(owner) if owner else None
    return host if host and host.state.invitation and host.state.invitation.code == code else None


def member_at(host: StoredSession, form_id: str = "") -> Participant:
    """This browser at an inviting host's table: that host, a guest, or about to be one."""
    if host.state.running is None or host.state.invitation is None:
        raise DeniedError(Denial.INVITATION_ENDED)
    is_host = host.owner == current.stored().owner
    return Participant(
        host.state, host.state.running, None if is_host else _visit_to(host, form_id).key
    )


def visit(host: StoredSession, form_id: str, action: Callable[[Participant], Update]) -> None:
    """Act there as a guest, and from now on be at that table.

    Two sessions change, and either save may fail. So this browser first notes where it is going,
    and leaves its own table only once the host's has let it in.
    """
    current.require_session()
    own, pointer, invitation = current.stored(), _visit_to(host, form_id), host.state.invitation

    def on_the_latest(latest: StoredSession) -> Update:
        state = latest.state
        if not (invitation and state.invitation and state.invitation.code == invitation.code):
            raise DeniedError(Denial.INVITATION_ENDED)
        update = action(member_at(latest, form_id))
        assert update.state.invitation is not None
        admitted = update.state.invitation.admit_browser(pointer.key, own.owner)
        return update._replace(state=replace(update.state, invitation=admitted))

    if own.state.guest_pass != pointer:
        on_the_latest(host)  # so that a refusal stores nothing
        if own.raw is None:
            rates.count_new_table()
        current.session[_ON_THE_WAY] = astuple(pointer)
        _save_the_note()
    current.change_host(host, on_the_latest)
    _arrive(pointer)


def finish_arriving() -> None:
    """After a visit that broke off: go to the host's table if it let this browser in."""
    if not current.is_open() or _ON_THE_WAY not in current.session:
        return
    pointer = GuestPass(*current.session[_ON_THE_WAY])
    try:
        invitation = current.load_host(pointer.host).state.invitation
        if invitation and invitation.has_admitted(pointer.key, current.stored().owner):
            _arrive(pointer)
        else:
            del current.session[_ON_THE_WAY]
            _save_the_note()
    except StoreError:  # the note then stays for the next request
        current.session[_ON_THE_WAY] = astuple(pointer)
        current.session.modified = False


def _arrive(pointer: GuestPass) -> None:
    current.session.pop(_ON_THE_WAY, None)
    current.change_place(lambda own: own.state.visit(pointer, own.saved_games()))


def _save_the_note() -> None:
    current.commit(lambda own: Update(own.state))


def _visit_to(host: StoredSession, form_id: str) -> GuestPass:
    known = current.stored().state.guest_pass
    return known if known and known.host == host.owner else GuestPass.to(host.owner, form_id)
