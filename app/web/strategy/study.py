"""The person and the rules that a page of learning is for."""

from msgspec.structs import replace
from werkzeug.datastructures import MultiDict
from wtforms.form import BaseForm

from ...coach.chart import as_charted
from ...engine import CasinoRules
from ...game.game import Game
from ..learner_choice import Choice
from .forms import HouseRulesForm, casino_game, query_for_rules


class Study:
    """A wrong value is shown as an error, and its default used."""

    def __init__(self, query: MultiDict[str, str], game: Game | None, choice: Choice) -> None:
        game = casino_game(game)
        self.form = HouseRulesForm.requested(query, game)
        self.choice = choice
        self.refused: BaseForm | None = self.choice.refused if self.form.validate() else self.form
        self.chosen_rules: CasinoRules = replace(self.form.chosen_rules(), match=None)
        self.rules = as_charted(self.chosen_rules)
        self.differs_from_the_table = (
            game is not None and replace(game.table.rules, match=None) != self.chosen_rules
        )
        self.shared_query = {**query_for_rules(self.chosen_rules), **self.choice.query}
        """Every link and form between the pages of learning carries it."""
