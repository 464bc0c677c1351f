"""What a query asks to practise, on the chart or in counting."""

from typing import Any, Generic, TypeVar

from werkzeug.datastructures import MultiDict
from wtforms import Form
from wtforms.form import BaseForm

from ...game.game import Game
from ..learner_choice import Choice
from ..strategy.forms import HouseRulesForm

SubjectT = TypeVar("SubjectT")


class Drill(Generic[SubjectT]):
    """A wrong value is shown as an error, and its default used."""

    def __init__(
        self, query: MultiDict[str, str], game: Game | None, choice: Choice, asking: type[Form]
    ) -> None:
        """The one field of the form `asking` names the subject: a topic, or a step of counting."""
        house, form = HouseRulesForm.requested(query, game), asking(query)
        wrong = (each for each in (house, form) if not each.validate())
        self.refused: BaseForm | None = next(wrong, choice.refused)
        self.choice = choice
        self.rules = house.charted_rules()
        [field] = form
        self.subject: SubjectT = field.data
        self._subject_field = field.name
        self.rules_query = house.query
        self.shared_query = {**house.query, **choice.query}
        """For links to the other pages of learning."""
        self.query = self.query_for(self.subject)

    def query_for(self, subject: SubjectT) -> dict[str, Any]:
        return {**self.shared_query, self._subject_field: subject}
