from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict
from wtforms.form import BaseForm

from ...engine import InvalidValueError
from ...game.codes import read_code
from ...game.invitation import Denial, DeniedError
from ...game.participant import Participant
from ...game.state import Update
from ...narration.denials import explain_denial
from ...narration.language import _
from ...store.stored_session import StoredSession
from .. import current, rates
from ..answers import to_table
from ..fields import SeatForm
from ..notices import guests_news
from . import visits
from .forms import CodeForm, SittingForm
from .links import site_url
from .page import InvitationPage, SeatsPage

blueprint = Blueprint("invitations", __name__)
blueprint.before_app_request(visits.finish_arriving)


class WrongCodeError(Exception):
    """The code in the address opens nothing."""


@blueprint.get("/invite")
def show() -> str:
    visits.mend_code()
    return _render_invitation(current.participant())


@blueprint.post("/invite", endpoint="open")
def open_invitation() -> ResponseReturnValue:
    if current.member_to_act().invitation is None:
        rates.count_new_table()
        code = visits.claim_code()
        current.change_table(lambda participant: participant.invite(code))
    return redirect(url_for("invitations.show"), 303)


@blueprint.post("/uninvite")
def close() -> ResponseReturnValue:
    current.change_table(lambda participant: participant.end_invitation())
    return to_table()


@blueprint.post("/release")
def release() -> ResponseReturnValue:
    participant = current.member_to_act()
    form = SeatForm(len(participant.game.table.players), request.form)
    if not form.validate():
        return _render_invitation(participant, form), 400
    current.change_table(lambda participant: participant.release_seat(form["seat"].data))
    if request.form.get("then") == "invite":
        return redirect(url_for("invitations.show"), 303)
    return to_table()


@blueprint.get("/at")
def enter_code() -> ResponseReturnValue:
    if "code" not in request.args:
        return render_template("invitations/code.html", form=CodeForm())
    form = CodeForm(request.args)
    if not form.validate():
        problem = form["code"].errors[0]
        return render_template("invitations/code.html", form=form, problem=problem), 400
    return redirect(url_for("invitations.seats", code=form["code"].data), 303)


@blueprint.get("/at/<code>")
def seats(code: str) -> str:
    host = _host_with(code)
    return _render_seats(host, _sitting_form(host))


@blueprint.post("/at/<code>")
def sit(code: str) -> ResponseReturnValue:
    host = _host_with(code)
    if visits.member_at(host).is_host:
        return to_table()
    form = _sitting_form(host, request.form)
    if not form.validate():
        return _render_seats(host, form), 400
    try:
        visits.visit(host, form.id, lambda participant: _sitting(participant, form))
    except InvalidValueError as error:
        form.name.reject(error)
    except DeniedError as error:
        form.form_errors.append(explain_denial(error.reason))
    else:
        return to_table()
    return _render_seats(_host_with(code), form), 400


@blueprint.errorhandler(WrongCodeError)
def ask_for_another_code(error: WrongCodeError) -> ResponseReturnValue:
    form = CodeForm(MultiDict(request.view_args))
    problem = _("That code opens no table. It may be mistyped, or the invitation may have ended.")
    return render_template("invitations/code.html", form=form, problem=problem), 404


@blueprint.errorhandler(rates.TooManyWrongCodesError)
def ask_to_wait(error: rates.TooManyWrongCodesError) -> ResponseReturnValue:
    form = CodeForm(MultiDict(request.view_args))
    page = render_template("invitations/code.html", form=form, wait=error.retry_after)
    return page, 429, error.get_headers()


def _host_with(typed: str) -> StoredSession:
    with rates.trying_a_code():
        code = read_code(typed)
        host = visits.invited_by(code) if code else None
        if host is None:
            rates.count_wrong_code()
            raise WrongCodeError
    return host


def _sitting(participant: Participant, form: SittingForm) -> Update:
    if form.seat is None:
        return (
            participant.join(form.name.data, form.id)
            if form.wants_new_seat
            else participant.watch()
        )
    if not form.fits(participant.game):
        raise DeniedError(Denial.SEATS_CHANGED)
    return participant.take_seat(form.seat, form.name.data)


def _sitting_form(host: StoredSession, typed: MultiDict[str, str] | None = None) -> SittingForm:
    return SittingForm(len(visits.member_at(host).game.table.players), typed)


def _render_seats(host: StoredSession, form: SittingForm) -> str:
    page = SeatsPage(visits.member_at(host), current.stored().state, form)
    return render_template("invitations/seats.html", page=page)


def _render_invitation(participant: Participant | None, refused: BaseForm | None = None) -> str:
    if participant is None:
        return render_template("invitations/empty.html", news=guests_news())
    if participant.invitation is None:
        return render_template("invitations/offer.html", participant=participant, refused=refused)
    page = InvitationPage(
        participant, participant.invitation, site_url(request, current_app.config)
    )
    return render_template(
        "invitations/invite.html", participant=participant, page=page, refused=refused
    )
