import zlib

from flask import Blueprint, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from ...learning.count_drills import CountDecision, Deck, Question, Tray
from ...learning.count_progress import Score, Step, new_seed
from ...learning.practice import Learner
from ...store.stored_session import ConflictError
from .. import charts, current, learners, notices, rates
from ..fields import whole_number
from ..headers import set_cookie
from ..practice.drill import Drill
from .forms import AnswerForm, StepForm, form_for, seed_in
from .page import CountDrillPage

blueprint = Blueprint("count_drills", __name__)

# Keeps the first question the same until it is answered, since a GET may store nothing.
_SEED_COOKIE = "blackjack-drill"


@blueprint.get("/practice/count")
def show() -> ResponseReturnValue:
    drill = _requested()
    own = whole_number(request.cookies.get(_SEED_COOKIE, "")) or new_seed()
    # With the name, so that learners who share a browser get questions of their own.
    seed = zlib.crc32(f"{own}:{drill.choice.learner.name}".encode()) % 10**9
    score, question = _asked(drill, seed)
    page = _render(drill, score, question, form_for(question))
    response = make_response(page, 400 if drill.refused else 200)
    if not score.answered:
        set_cookie(response, _SEED_COOKIE, str(own))
    return response


@blueprint.post("/practice/count")
def answer() -> ResponseReturnValue:
    rates.count_drill()
    drill, seed = _requested(), seed_in(request.form)
    score, question = _asked(drill, seed)
    form = form_for(question, request.form)
    is_stale = request.form.get("turn", "").strip() != score.token_for(question)
    if drill.refused or not (is_stale or form.validate()):
        return _render(drill, score, question, form), 400

    def judged(learner: Learner) -> Learner:
        if is_stale or learner.counting.score_in(drill.subject).seeded(seed) != score:
            raise ConflictError
        counting = learner.counting.after(drill.subject, seed, form.answer())
        return drill.noted_in(replace(learner, counting=counting))

    try:
        learners.save(drill.choice, judged)
    except ConflictError:  # so that an answer that is sent again does not count twice
        return redirect(url_for(".show", **drill.query, notice=notices.for_old_answer()), 303)
    checked = "deck" if drill.subject is Step.RUNNING else None
    return redirect(url_for(".show", **drill.query, checked=checked), 303)


def _requested() -> Drill[Step]:
    return Drill(request.args, current.game(), learners.chosen(request.args), StepForm)


def _asked(drill: Drill[Step], first_seed: int) -> tuple[Score, Question]:
    score = drill.choice.learner.counting.score_in(drill.subject).seeded(first_seed)
    match drill.subject:
        case Step.RUNNING:
            return score, Deck.drawn(score.chance())
        case Step.TRUE:
            return score, Tray.drawn(score.chance(), drill.rules.decks)
        case Step.PLAYS:
            return score, CountDecision.drawn(score.chance(), charts.plays_for(drill.rules))


def _render(drill: Drill[Step], score: Score, question: Question, form: AnswerForm) -> str:
    page = CountDrillPage(drill, score, question, form)
    is_checked = drill.subject is Step.RUNNING and page.last and "checked" in request.args
    template = f"count_drills/{'checked' if is_checked else drill.subject}.html"
    return render_template(template, drill=drill, page=page)
