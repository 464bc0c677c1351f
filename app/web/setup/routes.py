from flask import Blueprint, current_app, request
from flask.typing import ResponseReturnValue

from ...engine import InvalidValueError
from ...game.saved_games import TooManyGamesError
from ...store.stored_session import ConflictError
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
    try:
        current.change_shelf(lambda state: state.start(game, current.stored().saved_games()))
    except TooManyGamesError:
        form.form_errors.append(notices.too_many_games())
        return render_setup(form), 400
    return to_table()


@blueprint.get("/new/rules")
def show_rules() -> str:
    """Show the rules that are chosen on the form, which the query repeats."""
    return render_rules(RulesForm(request.args).chosen_rules(), "form")


@blueprint.errorhandler(ConflictError)
def keep_what_was_typed(error: ConflictError) -> ResponseReturnValue:
    if not notices.is_sent_again():  # or its first copy may have started the game
        draft.keep(request.form, current.stored().state.running)
    return to_table(notices.STALE)
