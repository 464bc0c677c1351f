from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms.form import BaseForm

from ...game.practice import Learner
from ...store.repository import ConflictError
from .. import charts, current, learners, notices, queues, rates
from .forms import AnswerForm
from .page import Drill, PracticePage

blueprint = Blueprint("practice", __name__)


@blueprint.get("/practice")
def show() -> ResponseReturnValue:
    drill, learner = _requested()
    return _render(drill, learner, drill.refused), 400 if drill.refused else 200


@blueprint.post("/practice")
def answer() -> ResponseReturnValue:
    rates.count_drill()
    drill, learner = _requested()
    form = AnswerForm(learner, drill.topic, request.form)
    is_stale = request.form.get("turn", "").strip() != str(learner.answered)
    if drill.refused or not (is_stale or form.validate()):
        return _render(drill, learner, drill.refused or form), 400

    def judged(latest: Learner) -> Learner:
        if is_stale or latest.answered != learner.answered:
            raise ConflictError
        with queues.waiting_in(queues.DRILLS):
            return latest.under(drill.rules).after(form.view, form.move.data)

    try:
        learners.save(drill.choice, judged)
    except ConflictError:  # so that an answer that is sent again does not count twice
        return redirect(url_for("practice.show", **drill.query, notice=notices.OLD_ANSWER), 303)
    return redirect(url_for("practice.show", **drill.query), 303)


def _requested() -> tuple[Drill, Learner]:
    drill = Drill(request.args, current.game(), learners.chosen(request.args))
    learner = drill.choice.learner
    if learner.known and learner.rules != drill.rules:
        for rules in (learner.rules, drill.rules):  # `under` compares the two charts
            charts.chart_for(rules)
    return drill, learner.under(drill.rules)


def _render(drill: Drill, learner: Learner, refused: BaseForm | None) -> str:
    return render_template("practice/practice.html", page=PracticePage(drill, learner, refused))
