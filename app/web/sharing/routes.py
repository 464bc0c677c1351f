"""The host's invitation, and a guest's way from its code to a seat."""

from flask import Blueprint, current_app, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import astuple, replace
from werkzeug.datastructures import MultiDict

from ...engine import InvalidValueError
from ...engine.errors import Fault
from ...game.codes import read_code
from ...game.invitation import Denial, DeniedError, GuestPass
from ...game.lobby import Lobby
from ...game.participant import Participant
from ...game.state import Update
from ...narration.denials import explain_denial
from ...narration.language import N_, _
from ...store import codes
from ...store.stored_session import StoredSession
from ...typed_text import tidied
from .. import limits
from ..access import Reads, anyone, at_table, holds_its_seats, in_lobby, is_host, or_in_lobby, plays
from ..browser import browser, place_in
from ..forms import SeatForm
from ..links import site_url
from ..lobby_page import render_lobby
from ..notices import LEFT, guests_news, to_table
from .forms import CodeForm, SittingForm
from .page import InvitationPage, SeatsPage

blueprint = Blueprint("sharing", __name__)


# A guest who has left comes back with the same key, and so to its own players.
_LAST_PASS = "last_guest_pass"
_OWN_SEAT = N_(
    "If that is you, choose “I am already at this table”. "
    "If your name is not there, ask the host to take your seat back first."
)
_HELD_SEAT = N_("If that is you, ask the host to take your seat back, and open this page again.")
_OWN_NAME = N_("If that is you, ask the host to remove that name, and join again.")


class WrongCodeError(Exception):
    """No open invitation has the code in the address."""


@blueprint.before_app_request
def finish_going_to_a_table() -> None:
    browser.finish_going()


@blueprint.get("/invite")
def show(refused: SeatForm | None = None) -> str:
    if browser.lobby:
        return render_lobby()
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
        code = _new_code()
        browser.change_table(lambda me: me.invite(code))
    return redirect(url_for(".show"), 303)


@in_lobby(is_host)
def _close_lobby() -> ResponseReturnValue:
    browser.change_lobby(Lobby.end_invitation)
    return to_table()


@blueprint.post("/uninvite")
@or_in_lobby(_close_lobby)
@at_table(is_host, whole_game=True)
def uninvite() -> ResponseReturnValue:
    browser.change_table(Participant.end_invitation)
    return to_table()


@in_lobby(is_host)
def _recode_lobby() -> ResponseReturnValue:
    code = _new_code()
    browser.change_lobby(lambda lobby: lobby.recode(code))
    return redirect(url_for(".show"), 303)


@blueprint.post("/recode")
@or_in_lobby(_recode_lobby)
@at_table(is_host, whole_game=True)
def recode() -> ResponseReturnValue:
    code = _new_code()
    browser.change_table(lambda me: me.recode(code))
    return redirect(url_for(".show"), 303)


def _new_code() -> str:
    limits.count_new_table()
    return codes.claim(browser.store, browser.own.owner)


@anyone
def _depart_from_lobby() -> ResponseReturnValue:
    return _go_home()


@blueprint.post("/depart")
@or_in_lobby(_depart_from_lobby)
@at_table(whole_game=True)
def depart() -> ResponseReturnValue:
    """Leave as a guest. In mid-round the players cannot go too, so the host gets their seats."""
    if browser.is_guest:
        browser.change_table(Participant.leave_seats)
    return _go_home()


def _go_home() -> ResponseReturnValue:
    if guest_pass := browser.own.state.guest_pass:
        session[_LAST_PASS] = astuple(guest_pass)
    browser.change_own(lambda own: Update(replace(own.state, guest_pass=None)))
    return to_table(LEFT if guest_pass else None)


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
def seats(code: str) -> ResponseReturnValue:
    me = _as_participant(_host_with(code))
    is_in = me.own_names if isinstance(me, Lobby) else me.seats or me.waits_for_a_seat
    if is_in and not me.is_host and "more" not in request.args:
        return redirect(url_for("table.show"), 303)
    return _render_seats(me, SittingForm())


def _render_seats(me: Participant | Lobby, form: SittingForm) -> str:
    return render_template("sharing/seats.html", page=SeatsPage(me, browser.own.state, form))


@blueprint.post("/at/<code>")
@anyone
def sit(code: str) -> ResponseReturnValue:
    host = _host_with(code)
    me = _as_participant(host)
    form = SittingForm(request.form, participant=me if isinstance(me, Participant) else None)
    if host.owner == browser.own.owner:
        return to_table()
    try:
        if form.validate():
            _go_to(host, form)
            return to_table()
    except InvalidValueError as error:
        form.name.reject(error)
        if error.fault is Fault.NAME_TAKEN:
            form.form_errors.append(_way_back(me))
    except DeniedError as error:
        form.form_errors.append(explain_denial(error.reason))
    return _render_seats(_as_participant(_host_with(code)), form), 400


def _way_back(me: Participant | Lobby) -> str:
    """Tell someone whose name is taken how to get it back."""
    if isinstance(me, Lobby):
        return _(_OWN_NAME)
    return _(_OWN_SEAT if me.free_seats else _HELD_SEAT)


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
    last = GuestPass(*session[_LAST_PASS]) if _LAST_PASS in session else None
    known = browser.own.state.guest_pass or last
    return known if known and known.host == host.owner else GuestPass.to(host.owner, form_id)


def _as_participant(host: StoredSession, form_id: str = "") -> Participant | Lobby:
    """Return this browser's place at that table, as its host, a guest or a would-be guest."""
    key = None if host.owner == browser.own.owner else _pass_for(host, form_id).key
    place = place_in(host.state, key)
    if place is None or place.invitation is None:
        raise DeniedError(Denial.INVITATION_ENDED)
    return place


def _go_to(host: StoredSession, form: SittingForm) -> None:
    guest_pass, invited = _pass_for(host, form.form_id.data), host.state.invitation

    def admitted(latest: StoredSession) -> Update:
        invitation = latest.state.invitation
        if not (invited and invitation and invitation.code == invited.code):
            raise DeniedError(Denial.INVITATION_ENDED)
        update = _sit(_as_participant(latest, form.form_id.data), form)
        assert update.state.invitation is not None
        invitation = update.state.invitation.admit_browser(
            guest_pass.key, browser.own.owner, update.state.running
        )
        return update._replace(state=replace(update.state, invitation=invitation))

    # Try it before saving anything, so that a refusal leaves no trace.
    admitted(host)
    if browser.own.raw is None:
        limits.count_new_table()
    browser.go_to(host, guest_pass, admitted)


def _sit(me: Participant | Lobby, form: SittingForm) -> Update:
    if isinstance(me, Lobby) or not form.named_seats:
        return me.join(form.name.data, form.form_id.data) if form.wants_new_seat else me.watch()
    if not form.fits(me.game):
        raise DeniedError(Denial.SEATS_CHANGED)
    return me.take_seat(form.seat.data, form.name.data)
