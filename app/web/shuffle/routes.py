from flask import Blueprint, Response, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from ... import check
from ...game.game import Game
from .. import current
from ..answers import to_table
from ..paging import page_of
from ..table import draft
from .page import SHOES_PER_PAGE, ShufflePage

blueprint = Blueprint("shuffle", __name__)


@blueprint.get("/verify")
def show() -> str:
    participant, history = current.participant(), current.history()
    if participant is None or history is None:
        return render_template("shuffle/shoes.html")
    paging = page_of(history.all_shoes, SHOES_PER_PAGE, request.args.get("page"))
    page = ShufflePage(participant, current.table_snapshot(), history, paging)
    return render_template("shuffle/shoes.html", page=page)


@blueprint.post("/shuffle")
def finish_shoe() -> ResponseReturnValue:
    draft.keep(current.member_to_act(), request.form)
    current.change_game(Game.retire_shoe)
    if request.form.get("then") == "verify":
        return redirect(url_for("shuffle.show"), 303)
    return to_table()


@blueprint.get("/check.py")
def script() -> Response:
    return send_file(check.__file__, mimetype="text/x-python", as_attachment=True)
