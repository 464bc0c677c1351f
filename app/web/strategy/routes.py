from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ...engine import CasinoRules
from .. import charts, current, learners
from ..games.page import oldest_to_forget
from ..setup.page import SetupPage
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
    return render_template(
        "strategy/chart.html",
        form=form,
        usual=CasinoRules(),
        page=page,
        cost=Cost(form.chosen_rules()),
        setup=_setup_for(form.chosen_rules(), page.learner.name),
    )


def _setup_for(rules: CasinoRules, learner: str) -> SetupPage:
    snapshot = current.snapshot()
    form = setup_form_for(rules, snapshot.shelf.running, learner)
    return SetupPage(form, snapshot.shelf, oldest_to_forget(snapshot), current.is_guest())
