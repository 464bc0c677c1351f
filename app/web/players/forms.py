"""The one form that changes who sits at the table. The engine judges each name."""

from collections.abc import Iterable
from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms.form import BaseForm

from ...engine.names import default_number
from ...game.game import AnyTable
from ...narration.language import _
from ...narration.names import name_in_words
from ..fields import TypedField, engine_errors


def name_field(seat: int) -> str:
    return f"name{seat + 1}"


class SeatedNameField(TypedField):
    """A name that nobody typed is only a placeholder, so no language's wording of it is sent."""

    def __init__(self, table: AnyTable, seat: int, **kwargs: Any) -> None:
        name = table.names[seat]
        label = _("Seat %(seat)s", seat=seat + 1)
        super().__init__(label, default="" if default_number(name) else name, **kwargs)
        self.shown_name = name_in_words(name)
        self.placeholder = None if self.default else self.shown_name
        self._table = table
        self.seat = seat

    @property
    def is_edited(self) -> bool:
        return self.typed.strip() not in (
            self.default,
            self.shown_name,
            self._table.names[self.seat],
        )

    def pre_validate(self, form: Any) -> None:
        if self.seat in form.edited:
            with engine_errors(about=str(self.label.text)):
                self._table.new_name(self.seat, form.edited)


class PlayersForm(BaseForm):
    """A name for each of `seats`, and `name` for somebody who joins."""

    def __init__(
        self, table: AnyTable, seats: Iterable[int], typed: MultiDict[str, str] | None = None
    ) -> None:
        fields: dict[str, Any] = {name_field(seat): SeatedNameField(table, seat) for seat in seats}
        fields["name"] = TypedField(default="")
        super().__init__(fields)
        self.process(typed)
        self.names = [field for field in self if isinstance(field, SeatedNameField)]
        self.newcomer: TypedField = self["name"]  # type: ignore[assignment]
        self.edited = {field.seat: field.typed for field in self.names if field.is_edited}
        """The names that were changed, by seat."""
