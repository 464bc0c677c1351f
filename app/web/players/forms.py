"""The forms that change who sits at the table. The engine judges each name."""

from werkzeug.datastructures import MultiDict
from wtforms import Form

from ..fields import SeatForm, TypedField


class RenameForm(SeatForm):
    def __init__(self, seats: int, typed: MultiDict[str, str]) -> None:
        super().__init__(seats, typed, name=TypedField(default=""))
        self.name: TypedField = self["name"]  # type: ignore[assignment]
        self.name.id = f"name-{self['seat'].data}"


class JoinForm(Form):
    name = TypedField(default="")
