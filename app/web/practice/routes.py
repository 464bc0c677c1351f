from contextlib import suppress

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms.form import BaseForm

from ...game.practice import Progress
from ...game.shelf import Update
from ...store.format import NewerFormatError, UnreadableError
from ...store.repository import ConflictError, Snapshot
from .. import current, notices, queues, rates
from .forms import AnswerForm
from .page import Drill, PracticePage

blueprint = Blueprint("practice", __name__)


@blueprint.get("/practice")
def show() -> ResponseReturnValue:
    drill = Drill(request.args, current.game())
    return _render(drill, drill.refused), 400 if drill.refused else 200


@blueprint.post("/practice")
def answer() -> ResponseReturnValue:
    rates.count_drill()
    drill = Drill(request.args, current.game())
    form = AnswerForm(drill.rules, request.form)
    if drill.refused or not form.validate():
        return _render(drill, drill.refused or form), 400
    if problem := current.session.problem:
        raise problem  # a new session would cut the browser off from the one that it has

    def judged(snapshot: Snapshot) -> Update:
        progress = _progress(snapshot)
        if request.form.get("turn", "").strip() != str(progress.answered):
            raise ConflictError
        if snapshot.raw is None:
            rates.count_new_table()
        with queues.waiting_in(queues.DRILLS):
            return Update(snapshot.shelf, progress=progress.after(form.view, form.move.data))

    with suppress(ConflictError):  # an answer that is sent again does not count twice
        current.commit(judged)
    return redirect(url_for("practice.show", **drill.query), 303)


def _render(drill: Drill, refused: BaseForm | None) -> str:
    page = PracticePage(drill, _progress(current.snapshot()), refused)
    return render_template("practice/practice.html", page=page)


def _progress(snapshot: Snapshot) -> Progress:
    try:
        return snapshot.progress()
    except NewerFormatError:
        raise
    except UnreadableError:
        g.notice = notices.NO_PROGRESS
        return Progress()
