import msgspec
from flask import Blueprint, redirect, request, session, url_for
from flask.typing import ResponseReturnValue

from ...game.practice import Progress
from .. import current, rates
from .forms import AnswerForm
from .page import Drill, render_practice

blueprint = Blueprint("practice", __name__)


@blueprint.get("/practice")
def show() -> ResponseReturnValue:
    drill = Drill()
    return render_practice(drill, _progress()), 400 if drill.refused else 200


@blueprint.post("/practice")
def answer() -> ResponseReturnValue:
    drill, progress = Drill(), _progress()
    form = AnswerForm(drill.rules, request.form)
    if drill.refused or not form.validate():
        return render_practice(drill, progress, drill.refused or form), 400
    # An answer that is sent again is for an earlier hand, and does not count twice.
    if request.form.get("turn", "").strip() == str(progress.answered):
        if not current.is_stored():
            rates.count_new_table()
        session["practice"] = msgspec.to_builtins(progress.after(form.view, form.move.data))
        current.commit_values()
    return redirect(url_for("practice.show", **drill.query), 303)


def _progress() -> Progress:
    return msgspec.convert(session.get("practice", {}), Progress)
