from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from wtforms.form import BaseForm

from ...engine import InvalidValueError, Move
from ...engine.errors import forbid
from ...game.game import Game
from .. import current
from ..answers import to_table
from ..fields import SeatForm
from ..setup.rendering import render_setup
from . import draft
from .forms import BetsForm, CoachForm
from .rendering import render_table

blueprint = Blueprint("table", __name__)


@blueprint.get("/")
def show() -> str:
    game = current.game()
    return render_table(game) if game else render_setup()


@blueprint.post("/hit", defaults={"move": Move.HIT})
@blueprint.post("/stay", defaults={"move": Move.STAY})
@blueprint.post("/double", defaults={"move": Move.DOUBLE})
@blueprint.post("/split", defaults={"move": Move.SPLIT})
@blueprint.post("/surrender", defaults={"move": Move.SURRENDER})
@blueprint.post("/insure", defaults={"move": Move.INSURE})
@blueprint.post("/decline", defaults={"move": Move.DECLINE})
def play(move: Move) -> ResponseReturnValue:
    current.change_game(lambda game: game.play(move))
    return to_table()


@blueprint.post("/deal")
@blueprint.post("/play-again", endpoint="play_again")
def deal() -> ResponseReturnValue:
    game = current.game_to_change()
    forbid(game.table.deal_refusal())
    form = BetsForm(game.table, request.form)
    if not form.validate():
        return _refuse(game, form)
    try:
        current.change_game(lambda game: game.deal(form.bets))
    except InvalidValueError as error:
        form.reject(error)
        return _refuse(game, form)
    return to_table()


@blueprint.post("/rebuy")
def rebuy() -> ResponseReturnValue:
    game = current.game_to_change()
    forbid(game.table.rebuy_refusal())
    form = SeatForm(len(game.table.players), request.form)
    if not form.validate():
        return _refuse(game, form)
    draft.keep(current.snapshot().shelf, game, request.form)
    current.change_game(lambda game: game.rebuy(form["seat"].data))
    return to_table()


@blueprint.post("/coach")
def set_coach() -> ResponseReturnValue:
    game = current.game_to_change()
    form = CoachForm(len(game.table.players), request.form)
    if not form.validate():
        return _refuse(game, form)
    draft.keep(current.snapshot().shelf, game, request.form)
    current.change_game(lambda game: game.with_coach(form["coach"].data, form.data.get("seat")))
    return to_table()


def _refuse(game: Game, form: BaseForm) -> ResponseReturnValue:
    return render_table(game, form, BetsForm(game.table, request.form).typed), 400
