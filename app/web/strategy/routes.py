from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from ...coach import chart
from ...engine import CasinoRules
from .. import rates
from .forms import HouseRulesForm
from .page import StrategyPage

blueprint = Blueprint("strategy", __name__)


@blueprint.get("/strategy")
def show() -> ResponseReturnValue:
    form = HouseRulesForm.requested()
    if not form.validate():
        return render_template("strategy/chart.html", form=form, usual=CasinoRules()), 400
    rules = form.charted_rules()
    if not chart.is_ready(rules):
        with rates.new_chart():
            chart.chart_for(rules)
    page = StrategyPage(rules, chart.chart_for(rules))
    return render_template("strategy/chart.html", form=form, usual=CasinoRules(), page=page)
