"""The casino options in a query."""

from flask import request

from ...coach.chart import as_charted
from ...engine import CasinoRules, CasinoTable
from ...game.game import AnyTable, Game
from .. import current
from ..setup.forms import RulesForm


class HouseRulesForm(RulesForm):
    @classmethod
    def requested(cls) -> "HouseRulesForm":
        """For the options in the query, else the running casino table's, else the defaults."""
        form, game = cls(request.args), casino_game()
        is_given = any(field.name in request.args for field in form.options.values())
        return form if is_given or game is None else cls(obj=game.table.rules)

    @property
    def table_type(self) -> type[AnyTable]:
        return CasinoTable

    @property
    def query(self) -> dict[str, str]:
        """The options that came in the query, to pass on in links."""
        return {
            f.name: request.args[f.name] for f in self.options.values() if f.name in request.args
        }

    def charted_rules(self) -> CasinoRules:
        return as_charted(self.chosen_rules())


def casino_game() -> Game | None:
    game = current.game()
    return game if game and isinstance(game.table, CasinoTable) else None
