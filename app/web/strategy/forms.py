"""The casino options in a query."""

from msgspec.structs import asdict
from werkzeug.datastructures import MultiDict

from ...coach.advice import CoachMode
from ...engine import CasinoRules, CasinoTable
from ...game.game import AnyTable, Game
from ..setup.forms import RulesForm, SetupForm


class HouseRulesForm(RulesForm):
    @classmethod
    def requested(cls, query: MultiDict[str, str], game: Game | None) -> "HouseRulesForm":
        """For the options in the query, else the running casino table's, else the defaults."""
        form, own = cls(query), casino_game(game)
        has_options = any(field.raw_data for field in form.options.values())
        return cls(obj=own.table.rules) if own and ("table" in query or not has_options) else form

    @property
    def table_type(self) -> type[AnyTable]:
        return CasinoTable


def query_for_rules(rules: CasinoRules) -> dict[str, str]:
    """The unusual options, and always the decks: with none, the table's rules would apply."""
    usual = CasinoRules()
    return {
        field.name: field.typed
        for name, field in HouseRulesForm(obj=rules).options.items()
        if name == "decks" or field.data != getattr(usual, name)
    }


def casino_game(game: Game | None) -> Game | None:
    return game if game and isinstance(game.table, CasinoTable) else None


def setup_form_for(rules: CasinoRules, running: Game | None, learner: str) -> SetupForm:
    """An open-ended table with these rules, for the running game's players or else the learner."""
    alone = {"seats": 1, "name1": learner, "coach": CoachMode.AFTER}
    company = SetupForm.like(running).data if running else alone
    return SetupForm(data=company | asdict(rules) | {"rules": rules.name, "match": None})
