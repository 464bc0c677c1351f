"""The routes for starting a table and reading its rules."""

from collections.abc import Sequence

from flask import Blueprint, current_app, request
from flask.typing import ResponseReturnValue

from ..engine.chips import BETS
from ..engine.names import default_name
from ..store.records import finished_rounds
from . import current, rates
from .fields import Problem, WrongFormError
from .notices import current_notice
from .rendering import render
from .rule_sets import DEFAULT_RULE_SET, RULE_SETS
from .setup_form import SetupForm

blueprint = Blueprint("setup", __name__)


@blueprint.get("/new")
def show_form() -> str:
    running = current.sitting()
    return _page(SetupForm.like(running) if running else SetupForm())


@blueprint.post("/new")
def start_table() -> ResponseReturnValue:
    if running := current.sitting():
        current.check_turn(running)
    form = SetupForm(request.form)
    try:
        sitting = form.new_sitting(current_app.config["STACKED_CARDS"])
    except WrongFormError as error:
        return _page(form, error.problems), 400
    rates.count_new_table()
    return current.save(sitting, is_new_table=True)


@blueprint.get("/rules")
def show_rules() -> str:
    running = current.sitting()
    rules = running.table.rules if running else RULE_SETS[DEFAULT_RULE_SET].rules()
    return render(
        f"{rules.name}/rules.html",
        rules=rules,
        has_table=running is not None,
        bets=BETS,
        notice=current_notice(),
    )


def _page(form: SetupForm, problems: Sequence[Problem] = ()) -> str:
    running = current.sitting()
    return render(
        "setup.html",
        form=form,
        problems=problems,
        standard={name: rule_set.rules() for name, rule_set in RULE_SETS.items()},
        default_name=default_name,
        turn=running and running.turn,
        rounds_played=finished_rounds(running.table) if running else 0,
        notice=current_notice(),
    )
