"""Form fields that read values as people type them. An empty field has the data None."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from wtforms import Field
from wtforms.form import BaseForm

from ..typed_text import tidied

# Digits of any script, and at most two zeros after a decimal mark: "1.000" may mean a thousand.
_WHOLE_NUMBER = re.compile(r"\+?(\d{1,9})(?:[.,\u066b](\d{0,2}))?")


class Problem(NamedTuple):
    """What is wrong with a form, and the name of the field to go to."""

    field: str
    message: str


class WrongFormError(Exception):
    def __init__(self, *problems: Problem) -> None:
        self.problems = problems


def whole_number(typed: str) -> int | None:
    match = _WHOLE_NUMBER.fullmatch(tidied(typed))
    return int(match[1]) if match and not int(match[2] or 0) else None


class TypedField(Field):
    typed = ""
    """What to show in the field."""

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.typed = valuelist[0] if valuelist else ""
        if tidied(self.typed):
            self.data = self.read(self.typed)

    def read(self, typed: str) -> Any:
        return typed

    def spelling_of(self, value: Any) -> str:
        return str(value)

    def _refusal(self, wanted: str) -> ValueError:
        typed = self.typed.strip()
        shown = typed if len(typed) <= 20 else typed[:20] + "…"
        return ValueError(f"{self.label.text} must be {wanted}, not “{shown}”.")


class WholeNumberField(TypedField):
    def __init__(self, label: str, allowed: range, unit: str = "", **kwargs: Any) -> None:
        super().__init__(label, **kwargs)
        self.allowed = allowed
        self._unit = unit

    def read(self, typed: str) -> int:
        number = whole_number(tidied(typed).removesuffix(self._unit))
        if number is None or number not in self.allowed:
            raise self._refusal(f"a whole number from {self.allowed[0]} to {self.allowed[-1]}")
        return number


class ChoiceField(TypedField):
    def __init__(self, label: str, choices: Mapping[str, Any], **kwargs: Any) -> None:
        super().__init__(label, **kwargs)
        self._choices = choices

    def read(self, typed: str) -> Any:
        spelling = "".join(tidied(typed).split())
        if spelling not in self._choices:
            raise self._refusal(" or ".join(self._choices))
        return self._choices[spelling]

    def spelling_of(self, value: Any) -> str:
        return next(spelling for spelling, choice in self._choices.items() if choice == value)


def problems_in(form: BaseForm, *names: str) -> list[Problem]:
    """Validate the named fields only; the others are ignored."""
    fields = [form[name] for name in names]
    return [Problem(field.name, field.errors[0]) for field in fields if not field.validate(form)]
