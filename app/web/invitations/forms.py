"""The forms for typing a code and for taking a seat. The engine judges the name."""

import re
from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms.form import BaseForm

from ...game.codes import ALPHABET, LENGTH, read_code
from ...game.game import Game
from ...game.invitation import new_form_id
from ...narration.language import N_, _
from ...typed_text import tidied
from ..fields import SeatField, TypedField

_FORM_ID = re.compile("[0-9a-f]{32}")


class CodeField(TypedField):
    def process_formdata(self, valuelist: list[Any]) -> None:
        if not tidied(self.typed):
            raise ValueError(_("Type the code that the host's screen shows."))
        self.data = read_code(self.typed)
        if self.data is None:
            raise self._refusal(
                N_("“%(typed)s” is not a code. A code is %(length)s of these: %(characters)s."),
                length=LENGTH,
                characters=" ".join(ALPHABET),
            )


class CodeForm(BaseForm):
    def __init__(self, typed: MultiDict[str, str] | None = None) -> None:
        fields: dict[str, Any] = {"code": CodeField()}
        super().__init__(fields)
        self.process(typed)


class SittingForm(BaseForm):
    """`seat` takes that seat, `name` alone or `new` asks for a new one, and nothing watches."""

    def __init__(self, seats: int, typed: MultiDict[str, str] | None = None) -> None:
        fields: dict[str, Any] = {"name": TypedField(default=""), "new": TypedField()}
        if typed and tidied(typed.get("seat", "")):
            fields["seat"] = SeatField(seats)
        super().__init__(fields)
        self.process(typed)
        self.name: TypedField = self["name"]  # type: ignore[assignment]
        self.seat: int | None = self.data.get("seat")
        self.wants_new_seat = bool(self.name.data or self["new"].data)
        sent = typed or MultiDict()
        self.id = sent["form_id"] if _FORM_ID.fullmatch(sent.get("form_id", "")) else new_form_id()
        self._seating = sent.get("seating", "")

    def fits(self, game: Game) -> bool:
        """Whether the chosen seat is still the player's that the page showed there."""
        seat = self.seat or 0
        return seat < len(game.table.players) and seating_of(game).startswith(self._seating)


def seating_of(game: Game) -> str:
    """Newcomers only add to its end."""
    return f"{game.id}:" + "".join(f"{player}," for player in game.table.round.players)
