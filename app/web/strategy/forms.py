"""The casino options in a query."""

from msgspec.structs import asdict
from werkzeug.datastructures import MultiDict

from ...coach.advice import CoachMode
from ...coach.chart import as_charted
from ...engine import CasinoRules, CasinoTable
from ...game.game import AnyTable, Game
from ..setup.forms import RulesForm, SetupForm


class HouseRulesForm(RulesForm):
    @classmethod
    def requested(cls, query: MultiDict[str, str], game: Game | None) -> "HouseRulesForm":
        """For the options in the query, else the running casino table's, else the defaults."""
        form, own = cls(query), casino_game(game)
        return form if form.query or own is None else cls(obj=own.table.rules)

    @property
    def table_type(self) -> type[AnyTable]:
        return CasinoTable

    @property
    def query(self) -> dict[str, str]:
        """The options that came in the query, to pass on in links."""
        return {field.name: field.typed for field in self.options.values() if field.raw_data}

    def charted_rules(self) -> CasinoRules:
        return as_charted(self.chosen_rules())


def casino_game(game: Game | None) -> Game | None:
    return game if game and isinstance(game.table, CasinoTable) else None


def setup_form_for(rules: CasinoRules, running: Game | None, learner: str) -> SetupForm:
    """An open-ended table with these rules, for the running game's players or else the learner."""
    alone = {"seats": 1, "name1": learner, "coach": CoachMode.AFTER}
    company = SetupForm.like(running).data if running else alone
    return SetupForm(data=company | asdict(rules) | {"rules": rules.name, "match": None})
