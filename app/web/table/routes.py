from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from ...engine import InvalidValueError, Move
from ...engine.errors import forbid
from ...store.stored_session import ConflictError
from .. import current, learners
from ..answers import to_table
from ..fields import SeatForm
from ..notices import guests_news
from ..rights import deals_now
from ..setup.rendering import render_setup
from . import counting, draft
from .forms import BetsForm, CoachForm, CountForm, CountingForm
from .rendering import render_table
from .stale import notice_for_stale_form

blueprint = Blueprint("table", __name__)


@blueprint.app_errorhandler(ConflictError)
def answer_stale_form(error: ConflictError) -> ResponseReturnValue:
    return to_table(notice_for_stale_form())


@blueprint.get("/")
def show() -> str:
    participant = current.participant()
    return render_table(participant) if participant else render_setup(news=guests_news())


@blueprint.get("/changes")
def changes() -> ResponseReturnValue:
    """An empty 200, not a 204 or 304, after which waitress would close the connection."""
    participant = current.participant()
    if participant and participant.poll_tag == request.args.get("since"):
        return ""
    return show(), {"Content-Location": url_for("table.show")}


@blueprint.post("/hit", defaults={"move": Move.HIT})
@blueprint.post("/stay", defaults={"move": Move.STAY})
@blueprint.post("/double", defaults={"move": Move.DOUBLE})
@blueprint.post("/split", defaults={"move": Move.SPLIT})
@blueprint.post("/surrender", defaults={"move": Move.SURRENDER})
@blueprint.post("/insure", defaults={"move": Move.INSURE})
@blueprint.post("/decline", defaults={"move": Move.DECLINE})
def play(move: Move) -> ResponseReturnValue:
    before = current.member_to_act().game
    current.change_game(lambda game: game.play(move))
    learners.note_move(before)
    return to_table()


@blueprint.post("/deal")
@blueprint.post("/play-again", endpoint="play_again")
def deal() -> ResponseReturnValue:
    participant = current.member_to_act()
    forbid(participant.game.table.deal_refusal())
    form = BetsForm(participant, request.form)
    if not form.validate():
        return render_table(participant, form), 400
    try:
        current.change_table(
            lambda participant: participant.bet(form.bets, deals_now(request.form))
        )
    except InvalidValueError as error:
        form.reject(error)
        return render_table(participant, form), 400
    draft.discard(participant.game)
    return to_table()


@blueprint.post("/rebuy")
def rebuy() -> ResponseReturnValue:
    participant = current.member_to_act()
    forbid(participant.game.table.rebuy_refusal())
    form = SeatForm(len(participant.game.table.players), request.form)
    if not form.validate():
        return render_table(participant, form), 400
    draft.keep(participant, request.form)
    current.change_game(lambda game: game.rebuy(form["seat"].data))
    return to_table()


@blueprint.post("/coach")
def set_coach() -> ResponseReturnValue:
    participant = current.member_to_act()
    form = CoachForm(len(participant.game.table.players), request.form)
    counting_form = CountingForm(request.form)
    for each in (form, counting_form):
        if not each.validate():
            return render_table(participant, each), 400
    draft.keep(participant, request.form)
    if counting_form.options:  # the page's whole form comes along, but this is what was pressed
        counting.choose(**counting_form.options)
    else:
        seats = [form["seat"].data] if "seat" in form else participant.seats
        current.change_game(lambda game: game.with_coach(form["coach"].data, seats))
    return to_table()


@blueprint.post("/count")
def tell_the_count() -> ResponseReturnValue:
    participant, form = current.member_to_act(), CountForm(request.form)
    forbid(participant.game.table.deal_refusal())
    if "skip" not in request.form and not form.validate():
        return render_table(participant, form), 400
    counting.answer(participant.game, None if "skip" in request.form else form.count.data)
    return to_table()
