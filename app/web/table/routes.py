"""The table's page, and the routes behind its buttons."""

from flask import Blueprint, current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue

from ...engine import Move
from ...engine.errors import forbid
from ...game.participant import Participant
from ...game.state import Update
from ...typed_text import tidied
from .. import drafts, learners, limits
from ..access import Reads, at_table, has_the_turn, holds_its_seats, is_host, plays
from ..browser import browser
from ..forms import SeatForm
from ..lobby_page import render_lobby
from ..notices import guests_news, to_table
from ..setup_page import render_setup
from .forms import BetsForm, CoachForm, CountForm
from .late_deals import notice_for_late_deal
from .rendering import answer_quiz, choose_counting, render_table

blueprint = Blueprint("table", __name__)


def _may_deal(participant: Participant, form: object) -> None:
    forbid(participant.game.table.deal_refusal())


def _is_host_if_not_waiting(participant: Participant, form: BetsForm) -> None:
    if form.now.data:
        is_host(participant, form)


def _may_rebuy(participant: Participant, form: object) -> None:
    forbid(participant.game.table.rebuy_refusal())


def _may_rematch(participant: Participant, form: object) -> None:
    forbid(participant.game.table.rematch_refusal())


@blueprint.get("/")
def show() -> str:
    if browser.lobby:
        return render_lobby()
    return render_table() if browser.participant else render_setup(news=guests_news())


@blueprint.get("/changes")
def changes() -> ResponseReturnValue:
    if browser.place and browser.place.poll_tag == request.args.get("since"):
        return ""  # not a 204 or 304, after which waitress would close the connection
    return show(), {"Content-Location": url_for(".show")}


@blueprint.post("/hit", defaults={"move": Move.HIT})
@blueprint.post("/stay", defaults={"move": Move.STAY})
@blueprint.post("/double", defaults={"move": Move.DOUBLE})
@blueprint.post("/split", defaults={"move": Move.SPLIT})
@blueprint.post("/surrender", defaults={"move": Move.SURRENDER})
@blueprint.post("/insure", defaults={"move": Move.INSURE})
@blueprint.post("/decline", defaults={"move": Move.DECLINE})
@at_table(plays, has_the_turn)
def play(move: Move) -> ResponseReturnValue:
    before = browser.at_table.game
    browser.change_table(lambda me: me.play_on(me.game.play(move)))
    learners.note_move(before)
    return to_table()


@blueprint.post("/deal")
@blueprint.post("/play-again", endpoint="play_again")
@at_table(
    _is_host_if_not_waiting,
    plays,
    _may_deal,
    reads=Reads(BetsForm, render_table),
    stale=notice_for_late_deal,
)
def deal(form: BetsForm) -> ResponseReturnValue:
    game = browser.at_table.game
    browser.change_table(lambda me: me.bet(form.bets, now=bool(form.now.data)))
    drafts.discard_bets(game)
    return to_table()


@blueprint.post("/rematch")
@at_table(plays, _may_rematch, stale=notice_for_late_deal)
def rematch() -> ResponseReturnValue:
    def started(me: Participant) -> Update:
        stacked = current_app.config["STACKED_CARDS"]
        return me.state.start_rematch(me.game, stacked, browser.host.saved_games())

    limits.count_new_table()
    browser.change_table(started)
    return to_table()


@blueprint.post("/skip")
@at_table(plays, stale=lambda: None)  # no notice if somebody else pressed it first
def skip() -> ResponseReturnValue:
    browser.change_table(Participant.skip)
    return to_table()


@blueprint.post("/rebuy")
@at_table(plays, holds_its_seats, _may_rebuy, reads=Reads(SeatForm, render_table))
def rebuy(form: SeatForm) -> ResponseReturnValue:
    _keep_typed_bets()
    browser.change_table(lambda me: me.play_on(me.game.rebuy(form.seat.data)))
    return to_table()


@blueprint.post("/coach")
@at_table(plays, holds_its_seats, reads=Reads(CoachForm, render_table))
def set_coach(form: CoachForm) -> ResponseReturnValue:
    _keep_typed_bets()
    if form.counting_options:
        choose_counting(form.counting_options)
    else:
        seats = form.named_seats or form.own_seats
        browser.change_table(lambda me: me.play_on(me.game.with_coach(form.coach.data, seats)))
    return to_table()


@blueprint.post("/count")
@at_table(plays, _may_deal, reads=Reads(CountForm, render_table))
def tell_the_count(form: CountForm) -> ResponseReturnValue:
    answer_quiz(browser.at_table.game, None if form.is_skipped else form.count.data)
    return to_table()


@blueprint.post("/shuffle")
@at_table(is_host)
def shuffle() -> ResponseReturnValue:
    _keep_typed_bets()
    browser.change_table(lambda me: me.play_on(me.game.retire_shoe()))
    if tidied(request.form.get("then", "")) == "verify":
        return redirect(url_for("history.verify"), 303)
    return to_table()


def _keep_typed_bets() -> None:
    """Keep the bets that were typed. The table is one form, so every button sends them."""
    me = browser.at_table
    drafts.keep_bets(me.game, BetsForm(request.form, participant=me).typed)
