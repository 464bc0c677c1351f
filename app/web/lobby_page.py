"""The lobby's page, and the form with which its host starts the game."""

from typing import Any

from flask import current_app, render_template, request
from msgspec.structs import replace

from ..engine import CasinoRules, ClassicRules, InvalidValueError
from ..game.game import TABLE_TYPES
from ..narration.language import N_
from .browser import browser
from .forms import ChoiceField, CoachField, TypedField, TypedForm, YesOrNoField
from .links import WayIn, site_url
from .setup import RulesForm

# A group gets a match in which everyone has a turn and nobody drops out.
_FOR_A_GROUP: dict[str, dict[str, Any]] = {
    CasinoRules.name: {"match": 10, "catch_up": True},
    ClassicRules.name: {"match": 3, "twenty_one": "stays"},
}


class StartForm(RulesForm):
    rules = ChoiceField(N_("The rules"), {n: n for n in TABLE_TYPES}, default=CasinoRules.name)
    coach = CoachField()

    def chosen_rules(self) -> Any:
        """Take a group's default for each option that the form did not send."""
        unsent = {
            name: value
            for name, value in _FOR_A_GROUP[self.rules.data].items()
            if self[name].data is None and not (name == "match" and self[name].raw_data)
        }
        return replace(super().chosen_rules(), **unsent)


class LobbyPlayerForm(TypedForm):
    name = TypedField(default="")
    computer = YesOrNoField(N_("Computer player"))

    def reject(self, error: InvalidValueError) -> None:
        self.name.reject(error)


def render_lobby(refused: TypedForm | None = None) -> str:
    lobby = browser.in_lobby
    return render_template(
        "sharing/lobby.html",
        lobby=lobby,
        way_in=WayIn(lobby.invitation.code, site_url(request, current_app.config)),
        form=refused if isinstance(refused, StartForm) else StartForm(),
        player=refused if isinstance(refused, LobbyPlayerForm) else LobbyPlayerForm(),
        refused=refused,
        standard={name: table.rules_type() for name, table in TABLE_TYPES.items()},
    )
