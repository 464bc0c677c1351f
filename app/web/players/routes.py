"""Every button of the page sends the whole form, so each route saves all that was typed."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict
from wtforms.form import BaseForm

from ...engine import InvalidValueError
from ...engine.errors import forbid
from ...game.game import Game
from ...game.member import Member
from .. import current, learners
from ..answers import to_table
from ..fields import SeatForm
from .forms import PlayersForm, name_field
from .page import PlayersPage

blueprint = Blueprint("players", __name__)


@blueprint.get("/players")
def show() -> str:
    member = current.member()
    return _render(member, _form(member)) if member else render_template("players/empty.html")


@blueprint.post("/rename")
def rename() -> ResponseReturnValue:
    member = _member_between_rounds()
    form = _form(member, request.form)
    if "seat" in request.form or not any(field.raw_data for field in form.names):
        # One seat alone, whose new name is in `name`.
        chosen = SeatForm(len(member.game.table.players), request.form)
        if not chosen.validate():
            return _render(member, _form(member), chosen), 400
        typed = {name_field(chosen["seat"].data): form.newcomer.typed}
        form = _form(member, MultiDict(typed))
        # Here a blank was sent as the new name, and is no untouched field.
        form.edited |= {f.seat: f.typed for f in form.names if f.raw_data and not f.typed.strip()}
    return _save(member, form)


@blueprint.post("/join")
def join() -> ResponseReturnValue:
    member = _member_between_rounds()
    form = _form(member, request.form)
    if returning := request.form.get("returning"):
        return _save(member, form, joining=returning)
    # Join with no name typed seats a player under a default one.
    return _save(member, form, joining=None if form.newcomer.data else "")


@blueprint.post("/leave")
def leave() -> ResponseReturnValue:
    member = _member_between_rounds()
    form, chosen = (
        _form(member, request.form),
        SeatForm(len(member.game.table.players), request.form),
    )
    if not chosen.validate():
        return _render(member, form, chosen), 400
    seat = chosen["seat"].data
    if not form.edited.get(seat, "").strip():  # rubbing a name out is part of leaving
        form.edited.pop(seat, None)
    return _save(member, form, leaving=seat)


def _save(
    member: Member, form: PlayersForm, leaving: int | None = None, joining: str | None = None
) -> ResponseReturnValue:
    """All or nothing. `joining` comes as well as any newcomer who is typed in the form."""

    def changed(game: Game) -> Game:
        if form.edited:
            game = game.rename_seats(form.edited)
        if leaving is not None:
            game = game.leave(leaving)
        if joining is not None:
            game = game.join(joining)
        return game.join(form.newcomer.data) if form.newcomer.data else game

    if not form.validate():
        return _render(member, form, form), 400
    try:
        current.change_game(changed)
    except InvalidValueError as error:
        form.newcomer.reject(error)
        return _render(member, form, form), 400
    table = member.game.table
    if renamed := {table.names[seat]: table.new_name(seat, form.edited) for seat in form.edited}:
        learners.note_renaming(renamed)
    return to_table()


def _member_between_rounds() -> Member:
    member = current.member_to_act()
    forbid(member.game.table.seating_refusal())
    return member


def _form(member: Member, typed: MultiDict[str, str] | None = None) -> PlayersForm:
    return PlayersForm(member.game.table, member.seats, typed)


def _render(member: Member, form: PlayersForm, refused: BaseForm | None = None) -> str:
    return render_template("players/players.html", page=PlayersPage(member, form, refused))
