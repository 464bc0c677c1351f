"""The routes of the table: parse, apply, save, redirect."""

from flask import Blueprint, Response, request

from ..coach import advise
from ..coach.advice import CoachMode
from ..engine import Move
from ..engine.errors import forbid
from . import current, setup
from .fields import WrongFormError, problems_in
from .rule_sets import rule_set_of
from .setup_form import CoachForm
from .table_page import table_page

blueprint = Blueprint("play", __name__)


@blueprint.get("/")
def show_table() -> str:
    sitting = current.sitting()
    return table_page(sitting) if sitting else setup.show_form()


@blueprint.post(f"/<any({', '.join(Move)}):move>")
def make_move(move: str) -> Response:
    sitting = current.sitting_to_change()
    table = sitting.table.play(move)
    coached = sitting.coach is not CoachMode.OFF
    verdict = advise(sitting.table.view()).judge(Move(move)) if coached else None
    return current.save(sitting.moved_on(table, verdict))


@blueprint.post("/deal")
@blueprint.post("/play-again")
def deal() -> Response:
    sitting = current.sitting_to_change()
    forbid(sitting.table.deal_refusal())
    table = rule_set_of(sitting.table).deal(sitting.table, request.form)
    return current.save(sitting.moved_on(table))


@blueprint.post("/rebuy")
def rebuy() -> Response:
    sitting = current.sitting_to_change()
    table = rule_set_of(sitting.table).rebuy(sitting.table, request.form)
    return current.save(sitting.moved_on(table))


@blueprint.post("/shuffle")
def shuffle() -> Response:
    sitting = current.sitting_to_change()
    return current.save(sitting.moved_on(sitting.table.retire_shoe()))


@blueprint.post("/coach")
def change_coach() -> Response:
    sitting = current.sitting_to_change()
    form = CoachForm(request.form)
    if problems := problems_in(form, "coach"):
        raise WrongFormError(*problems)
    return current.save(sitting.with_coach(form.coach.data))


@blueprint.errorhandler(WrongFormError)
def give_form_back(error: WrongFormError) -> tuple[str, int]:
    return table_page(current.sitting_to_change(), error.problems), 400
