"""The way from a code to a host's table, for a browser that need not be its guest yet."""

from collections.abc import Callable

from msgspec.structs import astuple, replace

from ...game.invitation import Denial, DeniedError, Visit
from ...game.member import Member
from ...game.shelf import Update
from ...store import codes
from ...store.base import StoreError
from ...store.snapshot import Snapshot
from .. import current, rates

_ON_THE_WAY = "on_the_way"


def claim_code() -> str:
    return codes.claim(current.store(), current.snapshot().owner)


def mend_code() -> None:
    """Make sure that the code about to be shown leads to this table."""
    host = current.table_snapshot()
    if host.shelf.invitation:
        codes.mend(current.store(), host.owner, host.shelf.invitation.code)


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
    """Act there as a guest, and from now on be at that table.

    Two sessions change, and either save may fail. So this browser first notes where it is going,
    and leaves its own table only once the host's has let it in.
    """
    current.require_session()
    own, pointer, invitation = current.snapshot(), _visit_to(host, form_id), host.shelf.invitation

    def on_the_latest(latest: Snapshot) -> Update:
        shelf = latest.shelf
        if not (invitation and shelf.invitation and shelf.invitation.code == invitation.code):
            raise DeniedError(Denial.INVITATION_ENDED)
        update = action(member_at(latest, form_id))
        assert update.shelf.invitation is not None
        admitted = update.shelf.invitation.admitting_browser(pointer.key, own.owner)
        return update._replace(shelf=replace(update.shelf, invitation=admitted))

    if own.shelf.visit != pointer:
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
    pointer = Visit(*current.session[_ON_THE_WAY])
    try:
        invitation = current.load_host(pointer.host).shelf.invitation
        if invitation and invitation.has_admitted(pointer.key, current.snapshot().owner):
            _arrive(pointer)
        else:
            del current.session[_ON_THE_WAY]
            _save_the_note()
    except StoreError:  # the note then stays for the next request
        current.session[_ON_THE_WAY] = astuple(pointer)
        current.session.modified = False


def _arrive(pointer: Visit) -> None:
    current.session.pop(_ON_THE_WAY, None)
    current.change_place(lambda own: own.shelf.visiting(pointer, own.saved_games()))


def _save_the_note() -> None:
    current.commit(lambda own: Update(own.shelf))


def _visit_to(host: Snapshot, form_id: str) -> Visit:
    known = current.snapshot().shelf.visit
    return known if known and known.host == host.owner else Visit.to(host.owner, form_id)
