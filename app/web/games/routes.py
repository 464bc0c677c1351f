from flask import Blueprint, current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue

from .. import current, rates
from ..answers import to_table
from .forms import GameForm
from .page import render_games

blueprint = Blueprint("games", __name__)


@blueprint.app_context_processor
def whether_any_are_kept() -> dict[str, bool]:
    return {"has_kept_games": current.is_open() and any(current.shelf().games.values())}


@blueprint.get("/games")
def show() -> str:
    return render_games()


@blueprint.post("/resume")
def resume() -> ResponseReturnValue:
    shelf = current.shelf_to_change()
    form = GameForm(shelf, request.form)
    if not form.validate():
        return render_games(form), 400
    current.commit(shelf.resuming(current.game_called(form["game"].data)))
    return to_table()


@blueprint.post("/forget")
def forget() -> ResponseReturnValue:
    shelf = current.shelf_to_change()
    form = GameForm(shelf, request.form)
    if not form.validate():
        return render_games(form), 400
    current.commit(shelf.forgetting(form["game"].data))
    return redirect(url_for("games.show"), 303)


@blueprint.post("/rematch")
def rematch() -> ResponseReturnValue:
    game = current.game_to_change().rematch(current_app.config["STACKED_CARDS"])
    rates.count_new_table()
    current.commit(current.shelf().starting(game))
    return to_table()
