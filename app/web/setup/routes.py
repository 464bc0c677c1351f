from flask import Blueprint, current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue

from ...engine import InvalidValueError
from ...store.repository import ConflictError
from .. import current, notices, rates
from ..answers import to_table
from ..rules.rendering import render_rules
from . import draft
from .forms import RulesForm, SetupForm
from .rendering import render_setup

blueprint = Blueprint("setup", __name__)


@blueprint.get("/new")
def show() -> str:
    return render_setup()


@blueprint.post("/new")
def start() -> ResponseReturnValue:
    current.shelf_to_change()
    form = SetupForm(request.form)
    if not form.validate():
        return render_setup(form), 400
    try:
        game = form.new_game(current_app.config["STACKED_CARDS"])
    except InvalidValueError as error:
        form.decks.reject(error)
        return render_setup(form), 400
    rates.count_new_table()
    draft.discard()
    current.change_shelf(lambda shelf: shelf.starting(game))
    return to_table()


@blueprint.post("/new/rules")
def keep_for_rules() -> ResponseReturnValue:
    if not RulesForm(request.form).validate():
        form = SetupForm(request.form)
        form.validate()
        return render_setup(form), 400
    draft.keep(request.form)
    return redirect(url_for(".show_rules"), 303)


@blueprint.get("/new/rules")
def show_rules() -> ResponseReturnValue:
    form = draft.kept()
    return render_rules(form.chosen_rules(), "form") if form else redirect(url_for(".show"), 303)


@blueprint.errorhandler(ConflictError)
def keep_what_was_typed(error: ConflictError) -> ResponseReturnValue:
    draft.keep(request.form, current.snapshot().shelf.running)
    return to_table(notices.STALE)
