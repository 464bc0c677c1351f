from datetime import timedelta

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...engine.errors import forbid
from ...game.saved_games import MOST_GAMES
from ...game.state import BrowserState, Update
from .. import current, rates
from ..answers import to_table
from ..headers import set_cookie
from ..paging import page_of
from .forms import GameForm
from .page import listed

blueprint = Blueprint("games", __name__)

# Neither the address nor the session may carry the news, since a GET could not take it out again.
_FORGOT_COOKIE = "blackjack-forgot"
_GAMES_A_PAGE = 20


@blueprint.get("/games")
def show() -> str:
    return _render()


@blueprint.post("/resume")
def resume() -> ResponseReturnValue:
    current.shelf_to_change()
    form = GameForm(current.stored().saved_games(), request.form)
    if not form.validate():
        return _render(form), 400

    def resumed(state: BrowserState) -> Update:
        stored = current.stored()
        return state.resume(stored.game(form["game"].data), stored.saved_games())

    current.change_shelf(resumed)
    return to_table()


@blueprint.post("/forget")
def forget() -> ResponseReturnValue:
    current.shelf_to_change()
    form = GameForm(current.stored().saved_games(), request.form)
    if not form.validate():
        return _render(form), 400

    def forgotten(state: BrowserState) -> Update:
        saved, game_id = current.stored().saved_games(), form["game"].data
        ids = saved.series_of(game_id).games if form["series"].data else [game_id]
        return state.forget(ids, saved)

    current.change_shelf(forgotten)
    response = redirect(url_for("games.show"), 303)
    what = "series" if form["series"].data else "game"
    set_cookie(response, _FORGOT_COOKIE, what, timedelta(seconds=5))
    return response


@blueprint.post("/rematch")
def rematch() -> ResponseReturnValue:
    forbid(current.member_to_act().game.table.rematch_refusal())
    rates.count_new_table()
    stacked = current_app.config["STACKED_CARDS"]
    current.change_table(
        lambda participant: participant.state.start_rematch(
            participant.game, stacked, current.table_snapshot().saved_games()
        )
    )
    return to_table()


def _render(refused: GameForm | None = None) -> str:
    stored = current.stored()
    running, saved = stored.state.running, stored.saved_games()
    oldest_first = saved.ids[::-1]
    paging = page_of(range(len(oldest_first)), _GAMES_A_PAGE, request.args.get("page"))
    return render_template(
        "games/games.html",
        games=[listed(stored, saved, oldest_first[at]) for at in reversed(paging.numbers)],
        paging=paging,
        running_series=saved.series_of(running.id).games if running else (),
        token=running and running.form_token,
        refused=refused,
        is_guest=current.is_guest(),
        shared_game=running.id if running and stored.state.invitation else None,
        just_forgotten=request.cookies.get(_FORGOT_COOKIE),
        most=MOST_GAMES,
    )
