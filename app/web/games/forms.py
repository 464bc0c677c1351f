"""The form that names one of this browser's games."""

from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms.form import BaseForm
from wtforms.validators import AnyOf

from ...game.shelf import Shelf
from ...narration.language import _
from ...typed_text import tidied
from ..fields import TypedField


class GameForm(BaseForm):
    def __init__(self, shelf: Shelf, typed: MultiDict[str, str]) -> None:
        ids = {tidied(game_id): game_id for game_id in shelf.games}
        is_own = AnyOf(list(shelf.games), _("This browser has no such game. It may be forgotten."))
        as_listed: list[Any] = [tidied, ids.get]
        fields: dict[str, Any] = {
            "game": TypedField(default="", filters=as_listed, validators=[is_own])
        }
        super().__init__(fields)
        self.process(typed)
