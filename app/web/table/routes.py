from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from ...engine import Move
from ...engine.errors import forbid
from .. import current
from ..answers import render_home, to_table
from .forms import BetsForm, CoachForm, SeatForm, typed_bets
from .rendering import render_table

blueprint = Blueprint("table", __name__)


@blueprint.get("/")
def show() -> str:
    return render_home()


@blueprint.post("/hit", defaults={"move": Move.HIT})
@blueprint.post("/stay", defaults={"move": Move.STAY})
@blueprint.post("/double", defaults={"move": Move.DOUBLE})
@blueprint.post("/split", defaults={"move": Move.SPLIT})
@blueprint.post("/surrender", defaults={"move": Move.SURRENDER})
@blueprint.post("/insure", defaults={"move": Move.INSURE})
@blueprint.post("/decline", defaults={"move": Move.DECLINE})
def play(move: Move) -> ResponseReturnValue:
    game = current.game_to_change()
    current.save(game.play(move))
    return to_table()


@blueprint.post("/deal")
@blueprint.post("/play-again", endpoint="play_again")
def deal() -> ResponseReturnValue:
    game = current.game_to_change()
    forbid(game.table.deal_refusal())
    form = BetsForm(game.table, request.form)
    if not form.validate():
        return render_table(game, form), 400
    current.save(game.deal(form.bets))
    return to_table()


@blueprint.post("/rebuy")
def rebuy() -> ResponseReturnValue:
    game = current.game_to_change()
    forbid(game.table.rebuy_refusal())
    form = SeatForm(game.table, request.form)
    if not form.validate():
        return render_table(game, form), 400
    current.save(game.rebuy(form["seat"].data).remembering(typed_bets(game)))
    return to_table()


@blueprint.post("/shuffle")
def shuffle() -> ResponseReturnValue:
    game = current.game_to_change()
    current.save(game.retire_shoe().remembering(typed_bets(game)))
    return to_table()


@blueprint.post("/coach")
def set_coach() -> ResponseReturnValue:
    game = current.game_to_change()
    form = CoachForm(request.form)
    if not form.validate():
        return render_table(game, form), 400
    current.save(game.with_coach(form.coach.data).remembering(typed_bets(game)))
    return to_table()
