"""The forms for typing a code and for taking a seat. The engine judges the name."""

import re
from typing import Any

from ...game.codes import ALPHABET, LENGTH, read_code
from ...game.game import Game
from ...game.invitation import new_form_id
from ...narration.language import N_, _
from ...typed_text import tidied
from ..forms import SeatField, TypedField, TypedForm, YesOrNoField

# All of a pasted link but its code.
_LINK = re.compile(r"^.*/at(/|\?code=)|(?<=\w)/?([?#].*)?$", re.IGNORECASE)
_FORM_ID = re.compile("[0-9a-f]{32}")


class CodeField(TypedField):
    def process_formdata(self, valuelist: list[Any]) -> None:
        if not tidied(self.typed):
            raise ValueError(_("Type the code that the host's screen shows."))
        self.data = read_code(_LINK.sub("", self.typed.strip()))
        if self.data is None:
            raise self._refusal(
                N_("“%(typed)s” is not a code. A code is %(length)s of these: %(characters)s."),
                length=LENGTH,
                characters=" ".join(ALPHABET),
            )


class CodeForm(TypedForm):
    code = CodeField()


def _given_or_new_id(typed: str) -> str:
    return typed if _FORM_ID.fullmatch(typed) else new_form_id()


class SittingForm(TypedForm):
    """The form for joining a table.

    `seat` takes that seat; `name` alone or `new` asks for a new one. With none of them, the guest
    only watches.
    """

    seat = SeatField(required=False)
    name = TypedField(default="")
    new = YesOrNoField(N_("New seat"))
    form_id = TypedField(default="", filters=[_given_or_new_id])
    """Makes a form that is sent twice count once."""
    seating = TypedField(default="")
    """Who sat where when the page was shown."""

    def prepare(self) -> None:
        if self._participant is None:  # a lobby has no seats to take
            del self["seat"]

    @property
    def wants_new_seat(self) -> bool:
        return bool(self.name.data if self.new.data is None else self.new.data)

    def fits(self, game: Game) -> bool:
        """Say whether the chosen seat still has the player that the page showed in it."""
        is_there = self.seat.data < len(game.table.players)
        return is_there and seating_of(game).startswith(self.seating.data)


def seating_of(game: Game) -> str:
    """Return a string that lists who sits where. When someone joins, it only gets longer."""
    return f"{game.id}:" + "".join(f"{player}," for player in game.table.round.players)
