from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ...coach import chart
from ...engine import CasinoRules
from .. import current, learners, queues, rates
from .forms import HouseRulesForm
from .page import StrategyPage

blueprint = Blueprint("strategy", __name__)


@blueprint.get("/strategy")
def show() -> ResponseReturnValue:
    form = HouseRulesForm.requested(request.args, current.game())
    if not form.validate():
        return render_template("strategy/chart.html", form=form, usual=CasinoRules()), 400
    rules = form.charted_rules()
    if not chart.is_ready(rules):
        rates.count_chart()
        with queues.waiting_in(queues.CHARTS):
            chart.chart_for(rules)
    page = StrategyPage(rules, chart.chart_for(rules), learners.chosen(request.args))
    return render_template("strategy/chart.html", form=form, usual=CasinoRules(), page=page)
