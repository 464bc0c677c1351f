"""What a counting drill's page shows."""

from ...coach.spots import Spot
from ...learning.count_drills import CountDecision, Question
from ...learning.count_progress import Score, Step
from ...narration.coach import spot_in_words
from ...narration.language import N_, _, decimal
from ..practice.drill import Drill
from ..table.buttons import Button, buttons_for
from .forms import AnswerForm

STEPS = {Step.RUNNING: N_("Running count"), Step.TRUE: N_("True count"), Step.PLAYS: N_("Plays")}
CARDS_A_MINUTE = (20, 30, 45, 60, 80, 100, 120, 150, 200)


class CountDrillPage:
    subjects = STEPS
    paces = CARDS_A_MINUTE

    def __init__(
        self, drill: Drill[Step], score: Score, question: Question, form: AnswerForm
    ) -> None:
        self.score, self.question, self.form = score, question, form
        self.refused = drill.refused or (form if form.errors else None)
        self.rules = drill.rules
        self.token = score.token_for(question)
        self.last = drill.choice.learner.counting.latest_in(drill.subject)
        self.best_milliseconds = drill.choice.learner.counting.best_milliseconds

    @staticmethod
    def seconds(milliseconds: int) -> str:
        return decimal(milliseconds / 1000, 1)

    @staticmethod
    def buttons(decision: CountDecision) -> list[Button]:
        return buttons_for(dict.fromkeys(decision.moves))

    @staticmethod
    def position(decision: CountDecision) -> str:
        return spot_in_words(Spot.named(decision.spot)) if decision.spot else _("a dealer's ace")
