from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ...engine import CasinoRules
from .. import charts, current, learners
from ..setup.rendering import setup_page
from .forms import HouseRulesForm, setup_form_for
from .page import Cost, StrategyPage

blueprint = Blueprint("strategy", __name__)


@blueprint.get("/strategy")
def show() -> ResponseReturnValue:
    form = HouseRulesForm.requested(request.args, current.game())
    if not form.validate():
        return render_template("strategy/chart.html", form=form, usual=CasinoRules()), 400
    rules = form.charted_rules()
    page = StrategyPage(rules, charts.chart_for(rules), learners.chosen(request.args))
    running = current.snapshot().shelf.running
    return render_template(
        "strategy/chart.html",
        form=form,
        usual=CasinoRules(),
        page=page,
        cost=Cost(form.chosen_rules()),
        setup=setup_page(setup_form_for(form.chosen_rules(), running, page.learner.name)),
    )
