"""What is being practised, and an answer."""

from typing import Any

from wtforms import Field, Form, ValidationError

from ...engine import Move, parse_cards
from ...engine.casino import CasinoView
from ...learning.practice import Learner, Topic
from ...narration.language import N_, _
from ..fields import ChoiceField, TypedField, engine_errors


class TopicForm(Form):
    topic = ChoiceField(N_("The topic"), {topic.value: topic for topic in Topic}, default=Topic.ALL)


class AnswerForm(Form):
    cards = TypedField(default="")
    """The player's, then the dealer's."""
    move = ChoiceField(N_("The move"), {move.value: move for move in Move})

    def __init__(self, learner: Learner, topic: Topic, *args: Any) -> None:
        super().__init__(*args)
        self._learner, self._topic = learner, topic
        self.view: CasinoView

    def validate_cards(self, field: Field) -> None:
        with engine_errors():
            view = self._learner.hand_with(parse_cards(field.data), self._topic)
        if view is None:
            raise ValidationError(_("An answer needs the cards that were dealt."))
        self.view = view

    def validate_move(self, field: Field) -> None:
        if not self.cards.errors and field.data not in self.view.moves:
            raise ValidationError(_("That is not one of this hand's moves."))
