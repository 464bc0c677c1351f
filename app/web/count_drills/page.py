"""What a counting drill's page shows."""

from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms.form import BaseForm

from ...coach.spots import Spot
from ...engine import Move
from ...game.count_drills import CountDecision, Question
from ...game.count_progress import Score, Step
from ...game.game import Game
from ...narration.coach import spot_in_words
from ...narration.language import N_, _, decimal
from ...narration.moves import move_label
from ..learner_choice import Choice
from ..strategy.forms import HouseRulesForm
from ..table.buttons import Button, buttons_for
from .forms import AnswerForm, StepForm

STEPS = {Step.RUNNING: N_("Running count"), Step.TRUE: N_("True count"), Step.PLAYS: N_("Plays")}
CARDS_A_MINUTE = (20, 30, 45, 60, 80, 100, 120, 150, 200)


class Drill:
    """What the query asks to practise. A wrong value is shown as an error, and its default used."""

    def __init__(self, query: MultiDict[str, str], game: Game | None, choice: Choice) -> None:
        house, form = HouseRulesForm.requested(query, game), StepForm(query)
        refused = next((each for each in (house, form) if not each.validate()), None)
        self.refused: BaseForm | None = refused or choice.refused
        self.choice = choice
        self.rules = house.charted_rules()
        self.step: Step = form.step.data
        self.rules_query = house.query
        self.query: dict[str, Any] = {**house.query, **choice.query, "step": self.step}


class CountDrillPage:
    steps = STEPS
    paces = CARDS_A_MINUTE

    def __init__(self, drill: Drill, score: Score, question: Question, form: AnswerForm) -> None:
        self.score, self.question, self.form = score, question, form
        self.refused = drill.refused or (form if form.errors else None)
        self.token = score.token_for(question)
        self.last = drill.choice.learner.counting.latest_in(drill.step)
        self.best_milliseconds = drill.choice.learner.counting.best_milliseconds

    @staticmethod
    def seconds(milliseconds: int) -> str:
        return decimal(milliseconds / 1000, 1)

    @staticmethod
    def buttons(decision: CountDecision) -> list[Button]:
        return buttons_for(dict.fromkeys(decision.moves))

    @staticmethod
    def label(move: Move) -> str:
        return move_label(move)

    @staticmethod
    def position(decision: CountDecision) -> str:
        return spot_in_words(Spot.named(decision.spot)) if decision.spot else _("a dealer's ace")
