"""What is being practised, and an answer."""

from typing import Any

from wtforms import Field, Form, ValidationError

from ...coach.chart import first_decision
from ...engine import CasinoRules, Move, parse_cards
from ...engine.casino import CasinoView
from ...engine.roster import MOST_PEOPLE
from ...game.practice import Topic
from ..fields import ChoiceField, TypedField, WholeNumberField, asking_the_engine


class TopicForm(Form):
    topic = ChoiceField("The topic", {topic.value: topic for topic in Topic}, default=Topic.ALL)
    player = WholeNumberField("The player", range(1, MOST_PEOPLE + 1))


class AnswerForm(Form):
    cards = TypedField(default="")
    """The player's two, then the dealer's."""
    move = ChoiceField("The move", {move.value: move for move in Move})

    def __init__(self, rules: CasinoRules, *args: Any) -> None:
        super().__init__(*args)
        self._rules = rules
        self.view: CasinoView

    def validate_cards(self, field: Field) -> None:
        with asking_the_engine():
            cards = parse_cards(field.data)
            if len(cards) != 3:
                raise ValidationError("An answer needs the three cards that were dealt.")
            self.view = first_decision(self._rules, *cards)

    def validate_move(self, field: Field) -> None:
        if not self.cards.errors and field.data not in self.view.moves:
            raise ValidationError("That is not one of this hand's moves.")
