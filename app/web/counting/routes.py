from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ...engine import CasinoRules
from .. import charts, current, learners
from ..strategy.study import Study
from .page import CountingPage

blueprint = Blueprint("counting", __name__)


@blueprint.get("/counting")
def show() -> ResponseReturnValue:
    study, page = Study(request.args, current.game(), learners.chosen(request.args)), None
    if not study.form.errors:
        page = CountingPage(study.chosen_rules, charts.plays_for(study.rules))
    html = render_template("counting/counting.html", study=study, usual=CasinoRules(), page=page)
    return html, 400 if study.refused else 200
