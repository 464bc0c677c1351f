from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ...engine.errors import forbid
from ...game.game import Game
from .. import current
from ..answers import to_table
from ..table.forms import SeatForm
from .forms import JoinForm, RenameForm
from .page import render_players

blueprint = Blueprint("players", __name__)


@blueprint.get("/players")
def show() -> str:
    game = current.game()
    return render_players(game) if game else render_template("players/empty.html")


@blueprint.post("/rename")
def rename() -> ResponseReturnValue:
    game = _game_between_rounds()
    form = RenameForm(game.table, request.form)
    if not form.validate():
        return render_players(game, form), 400
    current.save(game.rename(form["seat"].data, form["name"].data))
    return to_table()


@blueprint.post("/join")
def join() -> ResponseReturnValue:
    game = _game_between_rounds()
    form = JoinForm(game.table, request.form)
    if not form.validate():
        return render_players(game, form), 400
    current.save(game.join(form["name"].data))
    return to_table()


@blueprint.post("/leave")
def leave() -> ResponseReturnValue:
    game = _game_between_rounds()
    form = SeatForm(game.table, request.form)
    if not form.validate():
        return render_players(game, form), 400
    current.save(game.leave(form["seat"].data))
    return to_table()


def _game_between_rounds() -> Game:
    game = current.game_to_change()
    forbid(game.table.seating_refusal())
    return game
