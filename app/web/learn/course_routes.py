"""The course: its lessons, the chart, the counting page and the card."""

from contextlib import suppress
from typing import Any

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from ...engine import CasinoRules
from ...learning import first_lesson as first
from ...learning.casino_tables import NamedTable, table_with
from ...learning.lessons import LESSONS, Topic
from ...learning.progress import TooManyLearnersError
from ...narration.language import _
from ...typed_text import tidied
from .. import learners, limits
from ..access import anyone
from ..browser import browser
from ..forms import whole_number
from ..http import UnreadableFormError
from ..setup_page import SetupPage
from .casino import Hour, HourForm, ShownTable
from .charts import CountingPage, StrategyPage
from .course import FirstLessonPage, Lesson, course_for, next_stop
from .forms import query_for_rules, setup_form_for
from .shared import blueprint, record_under, requested_study
from .study import Study


@blueprint.get("/learn")
def course() -> ResponseReturnValue:
    study = requested_study()
    chart, learner = limits.chart_for(study.rules), record_under(study)
    html = render_template(
        "learn/course.html",
        study=study,
        stops=course_for(learner),
        next=next_stop(learner),
        lessons=[Lesson(topic, chart) for topic in LESSONS],
        table=ShownTable(study.chosen_rules),
        setup=SetupPage(setup_form_for(study.chosen_rules, None, learner.name)),
    )
    return html, 400 if study.refused else 200


@blueprint.get("/learn/tables")
def tables() -> ResponseReturnValue:
    """Offer the named tables. Their charts take seconds, which /learn should not wait for."""
    study = requested_study()
    for named in NamedTable:
        limits.chart_for(named.rules)
    html = render_template(
        "learn/tables.html",
        study=study,
        usual=CasinoRules(),
        tables=[ShownTable(named.rules) for named in NamedTable],
        chosen=table_with(study.chosen_rules),
    )
    return html, 400 if study.refused else 200


@blueprint.get("/learn/card")
def card() -> ResponseReturnValue:
    study, form = requested_study(), HourForm(request.args)
    refused = study.refused if form.validate() else study.refused or form
    chart, table = limits.chart_for(study.rules), ShownTable(study.chosen_rules)
    html = render_template(
        "learn/card.html",
        study=study,
        form=form,
        refused=refused,
        lessons=[Lesson(topic, chart) for topic in LESSONS],
        table=table,
        hour=Hour(table, form.bet.data),
    )
    return html, 400 if refused else 200


@blueprint.get("/learn/last")
def last() -> ResponseReturnValue:
    """Redirect to the course for the last learner's name and rules.

    The menu links here so that drawing it needs no learner's record.
    """
    query: dict[str, Any] = {}
    if learner := learners.latest():
        query = {**query_for_rules(learner.last_rules or learner.rules), "name": learner.name}
    return redirect(url_for(".course", **query))


@blueprint.get("/learn/first")
def first_lesson() -> str:
    return _render_first_lesson(requested_study(), _first_lesson_so_far(), was_wrong=False)


@blueprint.post("/learn/first")
@anyone
def answer_first_lesson() -> ResponseReturnValue:
    """Go on a step. The step is in the address, so only the lesson's end is stored."""
    study, so_far = requested_study(), _first_lesson_so_far()
    if so_far[-1].move not in (None, tidied(request.form.get("move", ""))):
        return _render_first_lesson(study, so_far, was_wrong=True)
    if len(so_far) + 1 == len(first.MOMENTS) and not study.refused:
        with suppress(TooManyLearnersError):  # the lesson can end without its tick
            learners.save(
                study.choice, lambda it: study.noted_in(replace(it, has_played_first_lesson=True))
            )
    step = min(len(so_far), len(first.MOMENTS) - 1)
    query: dict[str, Any] = {**study.shared_query, "step": step}
    return redirect(url_for(".first_lesson", **query), 303)


def _first_lesson_so_far() -> list[first.Moment]:
    return first.MOMENTS[: (whole_number(request.args.get("step", "")) or 0) + 1]


def _render_first_lesson(study: Study, so_far: list[first.Moment], was_wrong: bool) -> str:
    learner = study.choice.learner
    return render_template(
        "learn/first_lesson.html",
        study=study,
        page=FirstLessonPage(so_far, was_wrong),
        lesson=course_for(learner)[1],
        setup=SetupPage(setup_form_for(study.chosen_rules, None, learner.name)),
    )


@blueprint.get("/learn/<topic>")
def lesson(topic: str) -> ResponseReturnValue:
    if topic not in LESSONS:
        abort(404)
    study = requested_study()
    shown = Lesson(Topic(topic), limits.chart_for(study.rules))
    html = render_template("learn/lesson.html", study=study, lesson=shown)
    return html, 400 if study.refused else 200


@blueprint.get("/strategy")
def strategy() -> ResponseReturnValue:
    study = requested_study()
    if study.form.errors:
        return render_template("learn/chart.html", study=study, usual=CasinoRules()), 400
    page = StrategyPage(study.rules, limits.chart_for(study.rules), study.choice.learner)
    running = browser.own.state.running
    html = render_template(
        "learn/chart.html",
        study=study,
        usual=CasinoRules(),
        page=page,
        table=ShownTable(study.chosen_rules),
        setup=SetupPage(setup_form_for(study.chosen_rules, running, page.learner.name)),
    )
    return html, 400 if study.refused else 200


@blueprint.get("/counting")
def counting() -> ResponseReturnValue:
    study, page = requested_study(), None
    if not study.form.errors:
        page = CountingPage(study.chosen_rules, limits.plays_for(study.rules))
    html = render_template("learn/counting.html", study=study, usual=CasinoRules(), page=page)
    return html, 400 if study.refused else 200


@blueprint.post("/practice/forget")
@anyone
def forget() -> ResponseReturnValue:
    choice = learners.chosen(request.form)
    if choice.refused or not request.form.get("name", "").strip():
        raise UnreadableFormError(_("Give the name of the person whose record is to be forgotten."))
    learners.forget(choice.learner.name)
    rules: dict[str, Any] = query_for_rules(requested_study().chosen_rules)
    return redirect(url_for(".course", **rules), 303)
