"""The form that names one of this browser's games."""

from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms.form import BaseForm
from wtforms.validators import AnyOf

from ...game.saved_games import SavedGames
from ...narration.language import N_, _
from ...typed_text import tidied
from ..fields import TypedField, YesOrNoField


class GameForm(BaseForm):
    def __init__(self, saved: SavedGames, typed: MultiDict[str, str]) -> None:
        ids = {tidied(game_id): game_id for game_id in saved.ids}
        is_own = AnyOf(saved.ids, _("This browser has no such game. It may be forgotten."))
        as_listed: list[Any] = [tidied, ids.get]
        fields: dict[str, Any] = {
            "game": TypedField(default="", filters=as_listed, validators=[is_own]),
            "series": YesOrNoField(N_("The whole series"), default=False),
        }
        super().__init__(fields)
        self.process(typed)
