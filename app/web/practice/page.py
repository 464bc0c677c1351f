"""What the practice page shows."""

from werkzeug.datastructures import MultiDict
from wtforms.form import BaseForm

from ...coach.chart import Spot
from ...engine import CasinoRules
from ...game.game import Game
from ...game.practice import Progress, Topic
from ...narration.coach import spot_in_words
from ...narration.story import Narrator
from ..strategy.forms import HouseRulesForm, casino_game
from ..table.buttons import buttons_for
from ..table.felt import dealer_hand, player_seats
from ..table.timeline import Timeline
from .forms import TopicForm

TOPICS = {
    Topic.ALL: "All",
    Topic.HARD: "Hard",
    Topic.SOFT: "Soft",
    Topic.PAIR: "Pairs",
    Topic.MISTAKES: "My mistakes",
}


class Drill:
    """What the query asks to practise. A wrong value is shown as an error, and its default used."""

    def __init__(self, query: MultiDict[str, str], game: Game | None) -> None:
        house, form = HouseRulesForm.requested(query, game), TopicForm(query)
        self._game = casino_game(game)
        self.refused = next((each for each in (house, form) if not each.validate()), None)
        self.rules: CasinoRules = house.charted_rules()
        self.topic: Topic = form.topic.data
        self.player: int | None = form.player.data
        self.rules_query = house.query
        self.query = {**house.query, "topic": self.topic, "player": self.player}

    def table_mistakes(self) -> set[str]:
        scores = self._game.coach_scores if self._game else {}
        own = [score for id, score in scores.items() if self.player in (None, id + 1)]
        return {spot for score in own for spot in score.mistakes}


class PracticePage:
    topics = TOPICS

    def __init__(self, drill: Drill, progress: Progress, refused: BaseForm | None) -> None:
        self.drill, self.progress, self.refused = drill, progress, refused
        self.last_hand = progress.last and spot_in_words(Spot.named(progress.last.spot))
        self.spots = progress.spots_of(drill.topic, drill.table_mistakes())
        self.known = len(progress.known.intersection(self.spots))
        if self.spots:
            view = progress.next_hand(drill.rules, self.spots)
            self.dealer = dealer_hand(view, Timeline(()))
            [self.hand] = player_seats(view, Timeline(()))[0].hands
            self.cards = " ".join((*self.hand.hand.cards, *view.round.dealer.cards))
            self.buttons = buttons_for(view.choices)
            self.situation = Narrator(view.names, view.round).situation()
