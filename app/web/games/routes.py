from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...engine.errors import forbid
from ...game.shelf import MOST_GAMES
from .. import current, rates
from ..answers import to_table
from .forms import GameForm
from .page import listed

blueprint = Blueprint("games", __name__)

# Neither the address nor the session may carry the news, since a GET could not take it out again.
_FORGOT_COOKIE = "blackjack-forgot"
_FORGOT_SECONDS = 5


@blueprint.get("/games")
def show() -> str:
    return _render()


@blueprint.post("/resume")
def resume() -> ResponseReturnValue:
    form = GameForm(current.shelf_to_change(), request.form)
    if not form.validate():
        return _render(form), 400
    current.change_shelf(lambda shelf: shelf.resuming(current.snapshot().game(form["game"].data)))
    return to_table()


@blueprint.post("/forget")
def forget() -> ResponseReturnValue:
    form = GameForm(current.shelf_to_change(), request.form)
    if not form.validate():
        return _render(form), 400
    current.change_shelf(lambda shelf: shelf.forgetting(form["game"].data))
    address = url_for("games.show")
    response = redirect(address, 303)
    response.set_cookie(
        _FORGOT_COOKIE,
        "1",
        _FORGOT_SECONDS,
        path=address,
        secure=request.is_secure,
        httponly=True,
        samesite="Lax",
    )
    return response


@blueprint.post("/rematch")
def rematch() -> ResponseReturnValue:
    forbid(current.member_to_act().game.table.rematch_refusal())
    rates.count_new_table()
    stacked = current_app.config["STACKED_CARDS"]
    current.change_table(lambda member: member.shelf.starting_rematch(member.game, stacked))
    return to_table()


def _render(refused: GameForm | None = None) -> str:
    snapshot = current.snapshot()
    running = snapshot.shelf.running
    return render_template(
        "games/games.html",
        games=[listed(snapshot, game_id) for game_id in reversed(snapshot.shelf.games)],
        token=running and running.token,
        refused=refused,
        is_guest=current.is_guest(),
        shared_game=running.id if running and snapshot.shelf.invitation else None,
        has_just_forgotten=_FORGOT_COOKIE in request.cookies,
        most=MOST_GAMES,
    )
