from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms.form import BaseForm

from ...learning.practice import Learner, Topic
from ...narration.language import _
from ...store.stored_session import ConflictError
from .. import charts, current, learners, notices, queues, rates
from ..guards import UnreadableFormError
from ..strategy.forms import query_for_rules
from .drill import Drill
from .forms import AnswerForm, TopicForm
from .page import PracticePage

blueprint = Blueprint("practice", __name__)


@blueprint.get("/practice")
def show() -> ResponseReturnValue:
    drill, learner = _requested()
    return _render(drill, learner, drill.refused), 400 if drill.refused else 200


@blueprint.post("/practice")
def answer() -> ResponseReturnValue:
    rates.count_drill()
    drill, learner = _requested()
    form = AnswerForm(learner, drill.subject, request.form)
    is_stale = request.form.get("turn", "").strip() != str(learner.answered)
    if drill.refused or not (is_stale or form.validate()):
        return _render(drill, learner, drill.refused or form), 400

    def judged(latest: Learner) -> Learner:
        if is_stale or latest.answered != learner.answered:
            raise ConflictError
        with queues.waiting_in(queues.DRILLS):
            return drill.noted_in(latest.under(drill.rules).after(form.view, form.move.data))

    try:
        learners.save(drill.choice, judged)
    except ConflictError:  # so that an answer that is sent again does not count twice
        return redirect(
            url_for("practice.show", **drill.query, notice=notices.for_old_answer()), 303
        )
    return redirect(url_for("practice.show", **drill.query), 303)


@blueprint.post("/practice/forget")
def forget() -> ResponseReturnValue:
    choice = learners.chosen(request.form)
    if choice.refused or not request.form.get("name", "").strip():
        raise UnreadableFormError(_("Give the name of the person whose record is to be forgotten."))
    learners.forget(choice.learner.name)
    rules: dict[str, Any] = query_for_rules(_requested()[0].chosen_rules)
    return redirect(url_for("practice.show", **rules), 303)


@blueprint.get("/practice/last", defaults={"page": "practice"})
@blueprint.get("/strategy/last", defaults={"page": "strategy"})
def last(page: str) -> ResponseReturnValue:
    """The menu links here, so that showing it at the table reads nobody's record."""
    query: dict[str, Any] = {}
    if learner := learners.latest():
        rules = learner.last_rules or (learner.rules if learner.answered else None)
        query = {**(query_for_rules(rules) if rules else {}), "name": learner.name}
    return redirect(url_for(f"{page}.show", **query))


def _requested() -> tuple[Drill[Topic], Learner]:
    drill = Drill[Topic](request.args, current.game(), learners.chosen(request.args), TopicForm)
    learner = drill.choice.learner
    if learner.known and learner.is_new_to(drill.rules):
        for rules in (learner.rules, drill.rules):  # `under` compares the two charts
            charts.chart_for(rules)
    return drill, learner.under(drill.rules)


def _render(drill: Drill[Topic], learner: Learner, refused: BaseForm | None) -> str:
    page = PracticePage(drill, learner, refused)
    return render_template("practice/practice.html", drill=drill, page=page)
