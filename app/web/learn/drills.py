"""What the pages of the drills show."""

from ...coach import by_the_chart
from ...coach.decisions import Decision
from ...coach.spots import Spot
from ...learning.count_drills import CountDecision, Question
from ...learning.count_progress import Score, Step
from ...learning.dealing import next_hand
from ...learning.lessons import LESSONS, Topic
from ...learning.practice import SET_LENGTH, Learner
from ...narration.coach import spot_in_words, wording_for
from ...narration.language import N_, _, decimal
from ...narration.lessons import topic_title
from ...narration.practice import answer_in_words
from ...narration.story import Narrator
from ..felt import Button, buttons_for, dealer_hand, player_seats
from ..forms import TypedForm
from ..timeline import Timeline
from .course import next_stop
from .forms import CountAnswerForm
from .study import Drill

_BET = 10
_GOOD_SHARE = 0.8


class PracticePage:
    set_length = SET_LENGTH

    def __init__(self, drill: Drill[Topic], learner: Learner, refused: TypedForm | None) -> None:
        self.learner, self.refused = learner, refused
        self.title, self.is_a_lesson = topic_title(drill.subject), drill.subject in LESSONS
        self.last_answer = learner.last and answer_in_words(learner.last)
        self.spots = drill.subject.spots
        self.known = len(learner.known.intersection(self.spots))
        self.view = view = None if learner.current_set.is_over else next_hand(learner)
        self.rules = view.rules if view else drill.rules
        if view:
            self.correction = by_the_chart(view) if learner.hand_to_correct else None
            answered = learner.current_set.answered
            # An upgraded record may have a hand to correct while its set has no answers.
            self.number = max(answered, 1) if self.correction else min(answered + 1, SET_LENGTH)
            self.dealer = dealer_hand(view, Timeline(()))
            [self.hand] = player_seats(view, Timeline(()))[0].hands
            self.cards = " ".join(Decision.of(view).shown)
            self.buttons = buttons_for(view.choices, view.offers_even_money)
            self.situation = Narrator(view.names, view.round).situation()
        else:
            self.next = next_stop(learner)

    @property
    def deserves_another_go(self) -> bool:
        hands = self.learner.current_set
        return hands.right < _GOOD_SHARE * hands.answered

    @property
    def cost_of_the_set(self) -> str:
        hands = self.learner.current_set
        if hands.right == hands.answered:
            return _("No mistakes: you gave nothing away.")
        cost = wording_for(self.rules).cost(hands.cost * _BET)
        return _(
            "At a bet of %(bet)s, your mistakes would have cost %(cost)s on average.",
            bet=_BET,
            cost=cost,
        )


_STEPS = {Step.RUNNING: N_("Running count"), Step.TRUE: N_("True count"), Step.PLAYS: N_("Plays")}
_CARDS_A_MINUTE = (20, 30, 45, 60, 80, 100, 120, 150, 200)


class CountDrillPage:
    steps = _STEPS
    paces = _CARDS_A_MINUTE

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
