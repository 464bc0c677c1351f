"""What the pages of the drills show."""

from ...coach.decisions import Decision
from ...coach.spots import Spot
from ...learning.count_drills import CountDecision, Question
from ...learning.count_progress import Score, Step
from ...learning.practice import Learner, Topic
from ...narration.coach import spot_in_words
from ...narration.language import N_, _, decimal
from ...narration.practice import answer_in_words
from ...narration.story import Narrator
from ..felt import Button, buttons_for, dealer_hand, player_seats
from ..forms import TypedForm
from ..timeline import Timeline
from .forms import CountAnswerForm
from .study import Drill

TOPICS = {
    Topic.ALL: N_("All"),
    Topic.HARD: N_("Hard"),
    Topic.SOFT: N_("Soft"),
    Topic.PAIR: N_("Pairs"),
    Topic.MISTAKES: N_("Mistakes"),
}


class PracticePage:
    subjects = TOPICS

    def __init__(self, drill: Drill[Topic], learner: Learner, refused: TypedForm | None) -> None:
        self.learner, self.refused = learner, refused
        self.last_answer = learner.last and answer_in_words(learner.last)
        self.spots = drill.subject.spots
        self.known = len(learner.known.intersection(self.spots))
        self.view = view = learner.next_hand(drill.subject)
        self.rules = view.rules if view else drill.rules
        if view:
            self.dealer = dealer_hand(view, Timeline(()))
            [self.hand] = player_seats(view, Timeline(()))[0].hands
            self.cards = " ".join(Decision.of(view).shown)
            self.buttons = buttons_for(view.choices, view.offers_even_money)
            self.situation = Narrator(view.names, view.round).situation()


STEPS = {Step.RUNNING: N_("Running count"), Step.TRUE: N_("True count"), Step.PLAYS: N_("Plays")}
CARDS_A_MINUTE = (20, 30, 45, 60, 80, 100, 120, 150, 200)


class CountDrillPage:
    subjects = STEPS
    paces = CARDS_A_MINUTE

    def __init__(
        self, drill: Drill[Step], score: Score, question: Question, form: CountAnswerForm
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
