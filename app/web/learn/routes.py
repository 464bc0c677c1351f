"""The course: its lessons, the chart, the counting page and the drills."""

import zlib
from contextlib import suppress
from typing import Any

from flask import Blueprint, abort, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from ...engine import CasinoRules
from ...learning import first_lesson as first
from ...learning.casino_tables import NamedTable, table_with
from ...learning.count_drills import CountDecision, Deck, Question, Tray
from ...learning.count_progress import Score, Step, new_seed
from ...learning.lessons import LESSONS, Topic
from ...learning.practice import Learner
from ...learning.progress import TooManyLearnersError
from ...narration.language import _
from ...store.stored_session import ConflictError
from ...typed_text import tidied
from .. import learners, limits, notices
from ..access import anyone
from ..browser import browser
from ..forms import TypedForm, whole_number
from ..http import UnreadableFormError, set_cookie
from ..setup_page import SetupPage
from .casino import Hour, HourForm, ShownTable
from .charts import Cost, CountingPage, StrategyPage
from .course import FirstLessonPage, Lesson, course_for, next_stop
from .drills import CountDrillPage, PracticePage
from .forms import (
    AnswerForm,
    CountAnswerForm,
    StepForm,
    TopicForm,
    form_for,
    query_for_rules,
    seed_in,
    setup_form_for,
)
from .study import Drill, Study

blueprint = Blueprint("learn", __name__)

# Keeps the first question the same until it is answered, since a GET may store nothing.
_SEED_COOKIE = "blackjack-drill"


def _study() -> Study:
    return Study(request.args, browser.game, learners.chosen(request.args))


def _record_under(study: Study) -> Learner:
    """Return the learner's record for the chosen rules."""
    learner = study.choice.learner
    if learner.known and learner.is_new_to(study.rules):
        for rules in (learner.rules, study.rules):  # `under` compares the two charts
            limits.chart_for(rules)
    return learner.under(study.rules)


@blueprint.get("/learn")
def course() -> ResponseReturnValue:
    study = _study()
    chart, learner = limits.chart_for(study.rules), _record_under(study)
    html = render_template(
        "learn/course.html",
        study=study,
        stops=course_for(learner),
        next=next_stop(learner),
        lessons=[Lesson(topic, chart) for topic in LESSONS],
        table=ShownTable(study.chosen_rules),
    )
    return html, 400 if study.refused else 200


@blueprint.get("/learn/tables")
def tables() -> ResponseReturnValue:
    """Offer the named tables. Their charts take seconds, which /learn should not wait for."""
    study = _study()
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
    study, form = _study(), HourForm(request.args)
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
        rules = learner.last_rules or (learner.rules if learner.answered else None)
        query = {**(query_for_rules(rules) if rules else {}), "name": learner.name}
    return redirect(url_for(".course", **query))


@blueprint.get("/learn/first")
def first_lesson() -> str:
    return _render_first_lesson(_first_lesson_so_far(), was_wrong=False)


@blueprint.post("/learn/first")
@anyone
def answer_first_lesson() -> ResponseReturnValue:
    """Go on a step. The step is in the address, so only the lesson's end is stored."""
    study, so_far = _study(), _first_lesson_so_far()
    if so_far[-1].move not in (None, tidied(request.form.get("move", ""))):
        return _render_first_lesson(so_far, was_wrong=True)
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


def _render_first_lesson(so_far: list[first.Moment], was_wrong: bool) -> str:
    study = _study()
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
    study = _study()
    shown = Lesson(Topic(topic), limits.chart_for(study.rules))
    html = render_template("learn/lesson.html", study=study, lesson=shown)
    return html, 400 if study.refused else 200


@blueprint.get("/strategy")
def strategy() -> ResponseReturnValue:
    study = _study()
    if study.form.errors:
        return render_template("learn/chart.html", study=study, usual=CasinoRules()), 400
    page = StrategyPage(study.rules, limits.chart_for(study.rules), study.choice.learner)
    running = browser.own.state.running
    html = render_template(
        "learn/chart.html",
        study=study,
        usual=CasinoRules(),
        page=page,
        cost=Cost(study.chosen_rules),
        setup=SetupPage(setup_form_for(study.chosen_rules, running, page.learner.name)),
    )
    return html, 400 if study.refused else 200


@blueprint.get("/counting")
def counting() -> ResponseReturnValue:
    study, page = _study(), None
    if not study.form.errors:
        page = CountingPage(study.chosen_rules, limits.plays_for(study.rules))
    html = render_template("learn/counting.html", study=study, usual=CasinoRules(), page=page)
    return html, 400 if study.refused else 200


@blueprint.get("/practice")
def practice() -> ResponseReturnValue:
    drill = _practice_drill()
    learner = _record_under(drill)
    if not ("ended" in request.args and learner.current_set.topic is drill.subject):
        learner = learner.practising(drill.subject)
    return _render_practice(drill, learner, drill.refused), 400 if drill.refused else 200


@blueprint.post("/practice")
@anyone
def answer_practice() -> ResponseReturnValue:
    limits.count_drill()
    drill = _practice_drill()
    learner = _record_under(drill).practising(drill.subject)
    form = AnswerForm(learner, request.form)
    is_stale = request.form.get("turn", "").strip() != learner.form_token
    if drill.refused or not (is_stale or form.validate()):
        return _render_practice(drill, learner, drill.refused or form), 400

    def judged(latest: Learner) -> Learner:
        if is_stale or latest.form_token != learner.form_token:
            raise ConflictError
        with limits.waiting_in(limits.DRILLS):
            latest = latest.under(drill.rules).practising(drill.subject)
            return drill.noted_in(latest.after(form.view, form.move.data))

    notice = None
    try:
        learners.save(drill.choice, judged)
    except ConflictError:  # so that an answer that is sent again does not count twice
        notice = notices.for_old_answer()
    has_ended = learners.chosen(request.args).learner.current_set.is_over
    ended = "yes" if has_ended else None
    return redirect(url_for(".practice", **drill.query, notice=notice, ended=ended), 303)


@blueprint.post("/practice/forget")
@anyone
def forget() -> ResponseReturnValue:
    choice = learners.chosen(request.form)
    if choice.refused or not request.form.get("name", "").strip():
        raise UnreadableFormError(_("Give the name of the person whose record is to be forgotten."))
    learners.forget(choice.learner.name)
    rules: dict[str, Any] = query_for_rules(_study().chosen_rules)
    return redirect(url_for(".course", **rules), 303)


def _practice_drill() -> Drill[Topic]:
    return Drill(request.args, browser.game, learners.chosen(request.args), TopicForm)


def _render_practice(drill: Drill[Topic], learner: Learner, refused: TypedForm | None) -> str:
    page = PracticePage(drill, learner, refused)
    return render_template("learn/practice.html", drill=drill, page=page)


@blueprint.get("/practice/count")
def count_drill() -> ResponseReturnValue:
    drill = _count_drill()
    own = whole_number(request.cookies.get(_SEED_COOKIE, "")) or new_seed()
    # With the name, so that learners who share a browser get questions of their own.
    seed = zlib.crc32(f"{own}:{drill.choice.learner.name}".encode()) % 10**9
    score, question = _asked(drill, seed)
    page = _render_count_drill(drill, score, question, form_for(question))
    response = make_response(page, 400 if drill.refused else 200)
    if not score.answered:
        set_cookie(response, _SEED_COOKIE, str(own))
    return response


@blueprint.post("/practice/count")
@anyone
def answer_count_drill() -> ResponseReturnValue:
    limits.count_drill()
    drill, seed = _count_drill(), seed_in(request.form)
    score, question = _asked(drill, seed)
    form = form_for(question, request.form)
    is_stale = request.form.get("turn", "").strip() != score.token_for(question)
    if drill.refused or not (is_stale or form.validate()):
        return _render_count_drill(drill, score, question, form), 400

    def judged(learner: Learner) -> Learner:
        if is_stale or learner.counting.score_in(drill.subject).seeded(seed) != score:
            raise ConflictError
        counting = learner.counting.after(drill.subject, seed, form.answer())
        return drill.noted_in(replace(learner, counting=counting))

    try:
        learners.save(drill.choice, judged)
    except ConflictError:  # so that an answer that is sent again does not count twice
        return redirect(
            url_for(".count_drill", **drill.query, notice=notices.for_old_answer()), 303
        )
    checked = "deck" if drill.subject is Step.RUNNING else None
    return redirect(url_for(".count_drill", **drill.query, checked=checked), 303)


def _count_drill() -> Drill[Step]:
    return Drill(request.args, browser.game, learners.chosen(request.args), StepForm)


def _asked(drill: Drill[Step], first_seed: int) -> tuple[Score, Question]:
    score = drill.choice.learner.counting.score_in(drill.subject).seeded(first_seed)
    match drill.subject:
        case Step.RUNNING:
            return score, Deck.drawn(score.chance())
        case Step.TRUE:
            return score, Tray.drawn(score.chance(), drill.rules.decks)
        case Step.PLAYS:
            return score, CountDecision.drawn(score.chance(), limits.plays_for(drill.rules))


def _render_count_drill(
    drill: Drill[Step], score: Score, question: Question, form: CountAnswerForm
) -> str:
    page = CountDrillPage(drill, score, question, form)
    is_checked = drill.subject is Step.RUNNING and page.last and "checked" in request.args
    template = f"learn/count_{'checked' if is_checked else drill.subject}.html"
    return render_template(template, drill=drill, page=page)
