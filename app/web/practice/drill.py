"""What a query asks to practise, on the chart or in counting."""

from typing import Any, Generic, TypeVar

from msgspec.structs import replace
from werkzeug.datastructures import MultiDict
from wtforms import Form

from ...game.game import Game
from ...learning.practice import Learner
from ..learner_choice import Choice
from ..strategy.study import Study

SubjectT = TypeVar("SubjectT")


class Drill(Study, Generic[SubjectT]):
    def __init__(
        self, query: MultiDict[str, str], game: Game | None, choice: Choice, asking: type[Form]
    ) -> None:
        """The one field of the form `asking` names the subject: a topic, or a step of counting."""
        super().__init__(query, game, choice)
        form = asking(query)
        if not form.validate():
            self.refused = self.refused or form
        [field] = form
        self.subject: SubjectT = field.data
        self._subject_field = field.name
        self.query = self.query_for(self.subject)

    def query_for(self, subject: SubjectT) -> dict[str, Any]:
        return {**self.shared_query, self._subject_field: subject}

    def noted_in(self, learner: Learner) -> Learner:
        """With an answer go its rules, so that the menu can lead back to them."""
        return replace(learner, last_rules=self.chosen_rules)
