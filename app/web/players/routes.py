"""Every button of the page sends the whole form, so each route saves all that was typed."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict
from wtforms.form import BaseForm

from ...engine import InvalidValueError
from ...engine.errors import forbid
from ...game.game import Game
from ...game.participant import Participant
from .. import current, learners
from ..answers import to_table
from ..fields import SeatForm
from .forms import PlayersForm, name_field
from .page import PlayersPage

blueprint = Blueprint("players", __name__)


@blueprint.get("/players")
def show() -> str:
    participant = current.participant()
    return (
        _render(participant, _form(participant))
        if participant
        else render_template("players/empty.html")
    )


@blueprint.post("/rename")
def rename() -> ResponseReturnValue:
    participant = _member_between_rounds()
    form = _form(participant, request.form)
    if "seat" in request.form or not any(field.raw_data for field in form.names):
        # One seat alone, whose new name is in `name`.
        chosen = SeatForm(len(participant.game.table.players), request.form)
        if not chosen.validate():
            return _render(participant, _form(participant), chosen), 400
        typed = {name_field(chosen["seat"].data): form.newcomer.typed}
        form = _form(participant, MultiDict(typed))
        # Here a blank was sent as the new name, and is no untouched field.
        form.edited |= {f.seat: f.typed for f in form.names if f.raw_data and not f.typed.strip()}
    return _save(participant, form)


@blueprint.post("/join")
def join() -> ResponseReturnValue:
    participant = _member_between_rounds()
    form = _form(participant, request.form)
    if returning := request.form.get("returning"):
        return _save(participant, form, joining=returning)
    # Join with no name typed seats a player under a default one.
    return _save(participant, form, joining=None if form.newcomer.data else "")


@blueprint.post("/leave")
def leave() -> ResponseReturnValue:
    participant = _member_between_rounds()
    form, chosen = (
        _form(participant, request.form),
        SeatForm(len(participant.game.table.players), request.form),
    )
    if not chosen.validate():
        return _render(participant, form, chosen), 400
    seat = chosen["seat"].data
    if not form.edited.get(seat, "").strip():  # rubbing a name out is part of leaving
        form.edited.pop(seat, None)
    return _save(participant, form, leaving=seat)


def _save(
    participant: Participant,
    form: PlayersForm,
    leaving: int | None = None,
    joining: str | None = None,
) -> ResponseReturnValue:
    """All or nothing. `join` comes as well as any newcomer who is typed in the form."""

    def changed(game: Game) -> Game:
        if form.edited:
            game = game.rename_seats(form.edited)
        if leaving is not None:
            game = game.leave(leaving)
        if joining is not None:
            game = game.join(joining)
        return game.join(form.newcomer.data) if form.newcomer.data else game

    if not form.validate():
        return _render(participant, form, form), 400
    try:
        current.change_game(changed)
    except InvalidValueError as error:
        form.newcomer.reject(error)
        return _render(participant, form, form), 400
    table = participant.game.table
    if renamed := {table.names[seat]: table.new_name(seat, form.edited) for seat in form.edited}:
        learners.note_renaming(renamed)
    return to_table()


def _member_between_rounds() -> Participant:
    participant = current.member_to_act()
    forbid(participant.game.table.seating_refusal())
    return participant


def _form(participant: Participant, typed: MultiDict[str, str] | None = None) -> PlayersForm:
    return PlayersForm(participant.game.table, participant.seats, typed)


def _render(participant: Participant, form: PlayersForm, refused: BaseForm | None = None) -> str:
    return render_template("players/players.html", page=PlayersPage(participant, form, refused))
