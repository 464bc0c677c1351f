from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ...engine import CasinoRules
from .. import charts, current
from ..strategy.forms import HouseRulesForm
from .page import CountingPage

blueprint = Blueprint("counting", __name__)


@blueprint.get("/counting")
def show() -> ResponseReturnValue:
    form = HouseRulesForm.requested(request.args, current.game())
    if not form.validate():
        return render_template("counting/counting.html", form=form, usual=CasinoRules()), 400
    page = CountingPage(form.chosen_rules(), charts.plays_for(form.charted_rules()))
    return render_template("counting/counting.html", form=form, usual=CasinoRules(), page=page)
