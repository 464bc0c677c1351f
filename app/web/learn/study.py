"""Reads the learner, the rules and the topic from a learning page's query."""

from typing import Any, Generic, TypeVar

from msgspec.structs import replace
from werkzeug.datastructures import MultiDict

from ...coach.chart import as_charted
from ...engine import CasinoRules
from ...game.game import Game
from ...learning.practice import Learner
from ..forms import TypedForm
from ..learners import Choice
from .forms import HouseRulesForm, casino_game, query_for_rules


class Study:
    """The learner and rules that a query asks for. A wrong value gives an error and its default."""

    def __init__(self, query: MultiDict[str, str], game: Game | None, choice: Choice) -> None:
        self.is_at_a_classic_table = bool(game) and not casino_game(game)
        game = casino_game(game)
        self.form = HouseRulesForm.requested(query, game)
        self.choice = choice
        self.refused: TypedForm | None = self.choice.refused if self.form.validate() else self.form
        self.chosen_rules: CasinoRules = replace(
            self.form.chosen_rules(), match=None, catch_up=False
        )
        self.rules = as_charted(self.chosen_rules)
        self.differs_from_the_table = (
            game is not None
            and replace(game.table.rules, match=None, catch_up=False) != self.chosen_rules
        )
        self.shared_query = {**query_for_rules(self.chosen_rules), **self.choice.query}
        """Every link and form between the pages of learning carries it."""

    def noted_in(self, learner: Learner) -> Learner:
        """Note these rules in the learner's record, so that the menu can lead back to them."""
        return replace(learner, last_rules=self.chosen_rules)


SubjectT = TypeVar("SubjectT")


class Drill(Study, Generic[SubjectT]):
    def __init__(
        self, query: MultiDict[str, str], game: Game | None, choice: Choice, asking: type[TypedForm]
    ) -> None:
        """`asking` is a form with one field, which names the topic or the step of counting."""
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
