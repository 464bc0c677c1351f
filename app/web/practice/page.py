"""What the practice page shows."""

from werkzeug.datastructures import MultiDict
from wtforms.form import BaseForm

from ...coach.decisions import Decision
from ...engine import CasinoRules
from ...game.game import Game
from ...game.practice import Learner, Topic
from ...narration.language import N_
from ...narration.practice import answer_in_words
from ...narration.story import Narrator
from ..learner_choice import Choice
from ..strategy.forms import HouseRulesForm
from ..table.buttons import buttons_for
from ..table.felt import dealer_hand, player_seats
from ..table.timeline import Timeline
from .forms import TopicForm

TOPICS = {
    Topic.ALL: N_("All"),
    Topic.HARD: N_("Hard"),
    Topic.SOFT: N_("Soft"),
    Topic.PAIR: N_("Pairs"),
    Topic.MISTAKES: N_("Mistakes"),
}


class Drill:
    """What the query asks to practise. A wrong value is shown as an error, and its default used."""

    def __init__(self, query: MultiDict[str, str], game: Game | None, choice: Choice) -> None:
        house, form = HouseRulesForm.requested(query, game), TopicForm(query)
        wrong = (each for each in (house, form) if not each.validate())
        self.refused = next(wrong, choice.refused)
        self.choice = choice
        self.rules: CasinoRules = house.charted_rules()
        self.topic: Topic = form.topic.data
        self.rules_query = house.query
        self.query = {**house.query, **choice.query, "topic": self.topic}


class PracticePage:
    topics = TOPICS

    def __init__(self, drill: Drill, learner: Learner, refused: BaseForm | None) -> None:
        self.drill, self.learner, self.refused = drill, learner, refused
        self.last_answer = learner.last and answer_in_words(learner.last)
        self.spots = drill.topic.spots
        self.known = len(learner.known.intersection(self.spots))
        self.view = view = learner.next_hand(drill.topic)
        self.rules = view.rules if view else drill.rules
        if view:
            self.dealer = dealer_hand(view, Timeline(()))
            [self.hand] = player_seats(view, Timeline(()))[0].hands
            self.cards = " ".join(Decision.of(view).shown)
            self.buttons = buttons_for(view.choices, view.offers_even_money)
            self.situation = Narrator(view.names, view.round).situation()
