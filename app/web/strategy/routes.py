from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ...engine import CasinoRules
from .. import charts, current, learners
from ..setup.rendering import setup_page
from .forms import setup_form_for
from .page import Cost, StrategyPage
from .study import Study

blueprint = Blueprint("strategy", __name__)


@blueprint.get("/strategy")
def show() -> ResponseReturnValue:
    study = Study(request.args, current.game(), learners.chosen(request.args))
    if study.form.errors:
        return render_template("strategy/chart.html", study=study, usual=CasinoRules()), 400
    page = StrategyPage(study.rules, charts.chart_for(study.rules), study.choice.learner)
    running = current.stored().state.running
    html = render_template(
        "strategy/chart.html",
        study=study,
        usual=CasinoRules(),
        page=page,
        cost=Cost(study.chosen_rules),
        setup=setup_page(setup_form_for(study.chosen_rules, running, page.learner.name)),
    )
    return html, 400 if study.refused else 200
