from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from wtforms.form import BaseForm

from ...engine import InvalidValueError
from ...engine.errors import forbid
from ...game.game import Game
from .. import current
from ..answers import to_table
from ..fields import SeatForm
from .forms import JoinForm, RenameForm
from .page import PlayersPage

blueprint = Blueprint("players", __name__)


@blueprint.get("/players")
def show() -> str:
    game = current.game()
    return _render(game) if game else render_template("players/empty.html")


@blueprint.post("/rename")
def rename() -> ResponseReturnValue:
    game = _game_between_rounds()
    form = RenameForm(len(game.table.players), request.form)
    if not form.validate():
        return _render(game, form), 400
    try:
        current.change_game(lambda game: game.rename(form["seat"].data, form.name.data))
    except InvalidValueError as error:
        form.name.reject(error)
        return _render(game, form), 400
    return to_table()


@blueprint.post("/join")
def join() -> ResponseReturnValue:
    game = _game_between_rounds()
    form = JoinForm(request.form)
    try:
        current.change_game(lambda game: game.join(form.name.data))
    except InvalidValueError as error:
        form.name.reject(error)
        return _render(game, form), 400
    return to_table()


@blueprint.post("/leave")
def leave() -> ResponseReturnValue:
    game = _game_between_rounds()
    form = SeatForm(len(game.table.players), request.form)
    if not form.validate():
        return _render(game, form), 400
    current.change_game(lambda game: game.leave(form["seat"].data))
    return to_table()


def _game_between_rounds() -> Game:
    game = current.game_to_change()
    forbid(game.table.seating_refusal())
    return game


def _render(game: Game, refused: BaseForm | None = None) -> str:
    return render_template("players/players.html", page=PlayersPage(game, refused))
