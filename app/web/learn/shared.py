"""The blueprint, and what the course's routes share with the drills'."""

from flask import Blueprint, request

from ...learning.practice import Learner
from .. import learners, limits
from ..browser import browser
from .study import Study

blueprint = Blueprint("learn", __name__)


def requested_study() -> Study:
    return Study(request.args, browser.game, learners.chosen(request.args))


def record_under(study: Study) -> Learner:
    """Return the learner's record for the chosen rules."""
    learner = study.choice.learner
    if learner.known and learner.is_new_to(study.rules):
        for rules in (learner.rules, study.rules):  # `under` compares the two charts
            limits.chart_for(rules)
    return learner.under(study.rules)
