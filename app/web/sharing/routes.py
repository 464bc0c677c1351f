"""The host's invitation, and a guest's way from its code to a seat."""

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace
from werkzeug.datastructures import MultiDict

from ...engine import InvalidValueError
from ...game.codes import read_code
from ...game.invitation import Denial, DeniedError, GuestPass
from ...game.participant import Participant
from ...game.state import Update
from ...narration.denials import explain_denial
from ...narration.language import _
from ...store import codes
from ...store.stored_session import StoredSession
from ...typed_text import tidied
from .. import limits
from ..access import Reads, anyone, at_table, holds_its_seats, is_host, plays
from ..browser import browser
from ..forms import SeatForm
from ..notices import guests_news, to_table
from .forms import CodeForm, SittingForm
from .links import site_url
from .page import InvitationPage, SeatsPage

blueprint = Blueprint("sharing", __name__)


class WrongCodeError(Exception):
    """No open invitation has the code in the address."""


@blueprint.before_app_request
def finish_going_to_a_table() -> None:
    browser.finish_going()


@blueprint.get("/invite")
def show(refused: SeatForm | None = None) -> str:
    me = browser.participant
    if me is None:
        return render_template("sharing/empty.html", news=guests_news())
    if me.invitation is None:
        return render_template("sharing/offer.html", participant=me, refused=refused)
    codes.mend(browser.store, browser.host.owner, me.invitation.code)
    page = InvitationPage(me, me.invitation, site_url(request, current_app.config))
    return render_template("sharing/invite.html", participant=me, page=page, refused=refused)


@blueprint.post("/invite")
@at_table(is_host)
def invite() -> ResponseReturnValue:
    if browser.at_table.invitation is None:
        limits.count_new_table()
        code = codes.claim(browser.store, browser.own.owner)
        browser.change_table(lambda me: me.invite(code))
    return redirect(url_for(".show"), 303)


@blueprint.post("/uninvite")
@at_table(is_host, whole_game=True)
def uninvite() -> ResponseReturnValue:
    browser.change_table(Participant.end_invitation)
    return to_table()


def _is_host_or_holds_the_seat(participant: Participant, form: SeatForm) -> None:
    if not participant.is_host:
        holds_its_seats(participant, form)


@blueprint.post("/release")
@at_table(plays, _is_host_or_holds_the_seat, reads=Reads(SeatForm, show))
def release(form: SeatForm) -> ResponseReturnValue:
    browser.change_table(lambda me: me.release_seat(form.seat.data))
    if tidied(request.form.get("then", "")) == "invite":
        return redirect(url_for(".show"), 303)
    return to_table()


@blueprint.get("/at")
def enter_code() -> ResponseReturnValue:
    if "code" not in request.args:
        return render_template("sharing/code.html", form=CodeForm())
    form = CodeForm(request.args)
    if not form.validate():
        return render_template("sharing/code.html", form=form, problem=form.code.errors[0]), 400
    return redirect(url_for(".seats", code=form.code.data), 303)


@blueprint.get("/at/<code>")
def seats(code: str, refused: SittingForm | None = None) -> str:
    me = _as_participant(_host_with(code))
    page = SeatsPage(me, browser.own.state, refused or SittingForm(participant=me))
    return render_template("sharing/seats.html", page=page)


@blueprint.post("/at/<code>")
@anyone
def sit(code: str) -> ResponseReturnValue:
    host = _host_with(code)
    form = SittingForm(request.form, participant=_as_participant(host))
    if host.owner == browser.own.owner:
        return to_table()
    try:
        if form.validate():
            _go_to(host, form)
            return to_table()
    except InvalidValueError as error:
        form.name.reject(error)
    except DeniedError as error:
        form.form_errors.append(explain_denial(error.reason))
    return seats(code, form), 400


@blueprint.errorhandler(WrongCodeError)
def ask_for_another_code(error: WrongCodeError) -> ResponseReturnValue:
    form = CodeForm(MultiDict(request.view_args))
    problem = _("That code opens no table. It may be mistyped, or the invitation may have ended.")
    return render_template("sharing/code.html", form=form, problem=problem), 404


@blueprint.errorhandler(limits.TooManyWrongCodesError)
def ask_to_wait(error: limits.TooManyWrongCodesError) -> ResponseReturnValue:
    form = CodeForm(MultiDict(request.view_args))
    page = render_template("sharing/code.html", form=form, wait=error.retry_after)
    return page, 429, error.get_headers()


def _host_with(typed: str) -> StoredSession:
    """Return the host whose open invitation has this code."""
    with limits.trying_a_code():
        code = read_code(typed)
        owner = code and codes.host_of(browser.store, code)
        host = browser.read(owner) if owner else None
        if not (host and host.state.invitation and host.state.invitation.code == code):
            limits.count_wrong_code()
            raise WrongCodeError
    return host


def _pass_for(host: StoredSession, form_id: str) -> GuestPass:
    known = browser.own.state.guest_pass
    return known if known and known.host == host.owner else GuestPass.to(host.owner, form_id)


def _as_participant(host: StoredSession, form_id: str = "") -> Participant:
    """Return this browser's part at that table: as its host, a guest, or about to be one."""
    if host.state.running is None or host.state.invitation is None:
        raise DeniedError(Denial.INVITATION_ENDED)
    key = None if host.owner == browser.own.owner else _pass_for(host, form_id).key
    return Participant(host.state, host.state.running, key)


def _go_to(host: StoredSession, form: SittingForm) -> None:
    guest_pass, invited = _pass_for(host, form.form_id.data), host.state.invitation

    def admitted(latest: StoredSession) -> Update:
        invitation = latest.state.invitation
        if not (invited and invitation and invitation.code == invited.code):
            raise DeniedError(Denial.INVITATION_ENDED)
        update = _sit(_as_participant(latest, form.form_id.data), form)
        assert update.state.invitation is not None
        invitation = update.state.invitation.admit_browser(guest_pass.key, browser.own.owner)
        return update._replace(state=replace(update.state, invitation=invitation))

    # Try it before saving anything, so that a refusal leaves no trace.
    admitted(host)
    if browser.own.raw is None:
        limits.count_new_table()
    browser.go_to(host, guest_pass, admitted)


def _sit(me: Participant, form: SittingForm) -> Update:
    if form.seat.data is None:
        return me.join(form.name.data, form.form_id.data) if form.wants_new_seat else me.watch()
    if not form.fits(me.game):
        raise DeniedError(Denial.SEATS_CHANGED)
    return me.take_seat(form.seat.data, form.name.data)
