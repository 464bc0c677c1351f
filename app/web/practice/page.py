"""What the practice page shows."""

from wtforms.form import BaseForm

from ...coach.decisions import Decision
from ...learning.practice import Learner, Topic
from ...narration.language import N_
from ...narration.practice import answer_in_words
from ...narration.story import Narrator
from ..table.buttons import buttons_for
from ..table.felt import dealer_hand, player_seats
from ..table.timeline import Timeline
from .drill import Drill

TOPICS = {
    Topic.ALL: N_("All"),
    Topic.HARD: N_("Hard"),
    Topic.SOFT: N_("Soft"),
    Topic.PAIR: N_("Pairs"),
    Topic.MISTAKES: N_("Mistakes"),
}


class PracticePage:
    subjects = TOPICS

    def __init__(self, drill: Drill[Topic], learner: Learner, refused: BaseForm | None) -> None:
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
