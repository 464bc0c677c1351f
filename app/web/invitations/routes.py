from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...game.codes import read_code
from .. import current, rates
from ..answers import to_table
from ..fields import SeatForm

blueprint = Blueprint("invitations", __name__)


@blueprint.get("/invite")
def show() -> str:
    return render_template("invitations/invite.html", member=current.member())


@blueprint.post("/invite", endpoint="open")
def open_invitation() -> ResponseReturnValue:
    if current.member_to_act().invitation is None:
        rates.count_new_table()
        code = current.claim_code()
        current.change_table(lambda member: member.inviting(code))
    return redirect(url_for("invitations.show"), 303)


@blueprint.post("/uninvite")
def close() -> ResponseReturnValue:
    current.change_table(lambda member: member.uninviting())
    return to_table()


@blueprint.post("/release")
def release() -> ResponseReturnValue:
    form = SeatForm(len(current.member_to_act().game.table.players), request.form)
    if not form.validate():
        abort(400)
    current.change_table(lambda member: member.releasing(form["seat"].data))
    return to_table()


@blueprint.post("/at/<code>")
def sit(code: str) -> ResponseReturnValue:
    host = current.invited_by(read_code(code) or "") or abort(404)
    seat, name = request.form.get("seat", type=int), request.form.get("name", "")
    if not current.member_at(host).is_host:
        if seat:
            current.visit(host, lambda member: member.taking(seat - 1, name))
        elif name:
            current.visit(host, lambda member: member.joining(name))
        else:
            current.visit(host, lambda member: member.watching())
    return to_table()
