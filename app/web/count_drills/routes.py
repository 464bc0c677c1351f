import zlib

from flask import Blueprint, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from ...game.count_drills import CountDecision, Deck, Question, Tray
from ...game.count_progress import Score, Step, new_seed
from ...game.practice import Learner
from ...store.repository import ConflictError
from .. import charts, current, learners, notices, rates
from ..practice.drill import Drill
from .forms import AnswerForm, StepForm, form_for, seed_in
from .page import CountDrillPage

blueprint = Blueprint("count_drills", __name__)


@blueprint.get("/practice/count")
def show() -> ResponseReturnValue:
    drill = _requested()
    score, question = _asked(drill, _first_seed(drill))
    return _render(drill, score, question, form_for(question)), 400 if drill.refused else 200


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
        return replace(learner, counting=learner.counting.after(drill.subject, seed, form.answer()))

    try:
        learners.save(drill.choice, judged)
    except ConflictError:  # so that an answer that is sent again does not count twice
        return redirect(url_for(".show", **drill.query, notice=notices.OLD_ANSWER), 303)
    checked = "deck" if drill.subject is Step.RUNNING else None
    return redirect(url_for(".show", **drill.query, checked=checked), 303)


def _requested() -> Drill[Step]:
    return Drill(request.args, current.game(), learners.chosen(request.args), StepForm)


def _first_seed(drill: Drill[Step]) -> int:
    """Until an answer stores a seed, the session has one, so that the same question comes back."""
    seed = session.setdefault("count_seed", new_seed())
    return zlib.crc32(f"{seed}:{drill.choice.learner.name}".encode()) % 10**9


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
