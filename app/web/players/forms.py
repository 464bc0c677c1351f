"""The forms that change who sits at the table. The engine judges each name."""

from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms import Field
from wtforms.form import BaseForm

from ...game.game import AnyTable
from ..fields import SeatField, TypedField, asking_the_engine


class RenameForm(BaseForm):
    def __init__(self, table: AnyTable, typed: MultiDict[str, str]) -> None:
        def is_allowed(form: BaseForm, name: Field) -> None:
            if form["seat"].data is not None:
                with asking_the_engine():
                    table.rename(form["seat"].data, name.data)

        fields: dict[str, Any] = {
            "seat": SeatField(len(table.players)),
            "name": TypedField(validators=[is_allowed], default=""),
        }
        super().__init__(fields)
        self.process(typed)
        self["name"].id = f"name-{self['seat'].data}"


class JoinForm(BaseForm):
    def __init__(self, table: AnyTable, typed: MultiDict[str, str]) -> None:
        def is_allowed(form: BaseForm, name: Field) -> None:
            with asking_the_engine():
                table.join(name.data)

        fields: dict[str, Any] = {"name": TypedField(validators=[is_allowed], default="")}
        super().__init__(fields)
        self.process(typed)
