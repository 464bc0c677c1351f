"""Every button of the page sends the whole form, so each route saves all that was typed."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict
from wtforms.form import BaseForm

from ...engine import InvalidValueError
from ...engine.errors import forbid
from ...game.game import Game
from .. import current
from ..answers import to_table
from ..fields import SeatForm
from .forms import PlayersForm, name_field
from .page import PlayersPage

blueprint = Blueprint("players", __name__)


@blueprint.get("/players")
def show() -> str:
    game = current.game()
    return _render(game, _form(game)) if game else render_template("players/empty.html")


@blueprint.post("/rename")
def rename() -> ResponseReturnValue:
    game = _game_between_rounds()
    form = _form(game, request.form)
    if "seat" in request.form or not any(field.raw_data for field in form.names):
        # One seat alone, whose new name is in `name`.
        chosen = SeatForm(len(game.table.players), request.form)
        if not chosen.validate():
            return _render(game, _form(game), chosen), 400
        typed = {name_field(chosen["seat"].data): form.newcomer.typed}
        form = _form(game, MultiDict(typed))
    return _save(game, form)


@blueprint.post("/join")
def join() -> ResponseReturnValue:
    game = _game_between_rounds()
    form = _form(game, request.form)
    if returning := request.form.get("returning"):
        return _save(game, form, joining=returning)
    # Join with no name typed seats a player under a default one.
    return _save(game, form, joining=None if form.newcomer.data else "")


@blueprint.post("/leave")
def leave() -> ResponseReturnValue:
    game = _game_between_rounds()
    form, chosen = _form(game, request.form), SeatForm(len(game.table.players), request.form)
    if not chosen.validate():
        return _render(game, form, chosen), 400
    seat = chosen["seat"].data
    if not form.edited.get(seat, "").strip():  # rubbing a name out is part of leaving
        form.edited.pop(seat, None)
    return _save(game, form, leaving=seat)


def _save(
    game: Game, form: PlayersForm, leaving: int | None = None, joining: str | None = None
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
        return _render(game, form, form), 400
    try:
        current.change_game(changed)
    except InvalidValueError as error:
        form.newcomer.reject(error)
        return _render(game, form, form), 400
    return to_table()


def _game_between_rounds() -> Game:
    game = current.game_to_change()
    forbid(game.table.seating_refusal())
    return game


def _form(game: Game, typed: MultiDict[str, str] | None = None) -> PlayersForm:
    editable_seats = range(len(game.table.players))
    return PlayersForm(game.table, editable_seats, typed)


def _render(game: Game, form: PlayersForm, refused: BaseForm | None = None) -> str:
    return render_template("players/players.html", page=PlayersPage(game, form, refused))
