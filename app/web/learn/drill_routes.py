"""The drills: sets of hands, and counting."""

import zlib

from flask import make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from ...learning.count_drills import CountDecision, Deck, Question, Tray
from ...learning.count_progress import Score, Step, new_seed
from ...learning.lessons import Topic
from ...learning.practice import Learner
from ...store.stored_session import ConflictError
from .. import learners, limits, notices
from ..access import anyone
from ..browser import browser
from ..forms import TypedForm, whole_number
from ..http import set_cookie
from .drills import CountDrillPage, PracticePage
from .forms import (
    AnswerForm,
    CountAnswerForm,
    StepForm,
    TopicForm,
    form_for,
    seed_in,
)
from .shared import blueprint, record_under
from .study import Drill

# Keeps the first question the same until it is answered, since a GET may store nothing.
_SEED_COOKIE = "blackjack-drill"


@blueprint.get("/practice")
def practice() -> ResponseReturnValue:
    drill = _practice_drill()
    learner = record_under(drill)
    if not ("ended" in request.args and learner.current_set.topic is drill.subject):
        learner = learner.practising(drill.subject)
    return _render_practice(drill, learner, drill.refused), 400 if drill.refused else 200


@blueprint.post("/practice")
@anyone
def answer_practice() -> ResponseReturnValue:
    limits.count_drill()
    drill = _practice_drill()
    learner = record_under(drill).practising(drill.subject)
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
