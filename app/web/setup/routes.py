from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from ...store.session import ConflictError
from .. import current, notices, rates
from ..answers import to_table
from . import draft
from .forms import SetupForm
from .page import render_setup

blueprint = Blueprint("setup", __name__)


@blueprint.get("/new")
def show() -> str:
    return render_setup()


@blueprint.post("/new")
def start() -> ResponseReturnValue:
    shelf = current.shelf_to_change()
    form = SetupForm(request.form)
    if not form.validate():
        return render_setup(form), 400
    rates.count_new_table()
    draft.discard()
    current.commit(shelf.starting(form.new_game()))
    return to_table()


@blueprint.errorhandler(ConflictError)
def keep_what_was_typed(error: ConflictError) -> ResponseReturnValue:
    draft.keep()
    return to_table(notices.STALE)
