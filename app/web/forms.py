"""Forms and fields that read values as people type them. An empty field keeps its default."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from wtforms import Field, Form, ValidationError

from ..coach.advice import CoachMode
from ..engine import InvalidValueError
from ..game.game import AnyTable
from ..game.participant import Participant
from ..narration.errors import explain
from ..narration.language import N_, _, listed, translated
from ..narration.names import shown_name
from ..typed_text import DASHES, tidied

# Digits of any script, and at most two zeros after a decimal mark: "1.000" may mean a thousand.
_WHOLE_NUMBER = re.compile(r"\+?(\d{1,9})(?:[.,\u066b](\d{0,2}))?")


def whole_number(typed: str) -> int | None:
    match = _WHOLE_NUMBER.fullmatch(tidied(typed))
    return int(match[1]) if match and not int(match[2] or 0) else None


def cause_of(error: InvalidValueError) -> str:
    values = dict(error.values)
    if "name" in values:
        values["name"] = shown_name(values["name"])
    return explain(error.fault, values)


@contextmanager
def engine_errors(about: str = "") -> Iterator[None]:
    """Turn the engine's InvalidValueError into a validation error for the field."""
    try:
        yield
    except InvalidValueError as error:
        cause = cause_of(error)
        message = _("%(about)s: %(cause)s", about=about, cause=cause) if about else cause
        raise ValidationError(message) from None


class TypedField(Field):
    @property
    def typed(self) -> str:
        """Return the text to show in the field: what was sent, even if wrong, or else its data."""
        if self.raw_data:
            return str(self.raw_data[0])
        return "" if self.data is None else self.spelling_of(self.data)

    def process_formdata(self, valuelist: list[Any]) -> None:
        if valuelist and tidied(valuelist[0]):
            self.data = self.read(valuelist[0])

    def read(self, typed: str) -> Any:
        return typed

    def reject(self, error: InvalidValueError) -> None:
        """Show an error from the engine on this field."""
        self.errors = [cause_of(error)]

    def spelling_of(self, value: Any) -> str:
        return str(value)

    def _refusal(self, message: str, **values: object) -> ValidationError:
        typed = self.typed.strip()
        shown = typed if len(typed) <= 20 else typed[:20] + "…"
        field = translated(str(self.label.text))
        return ValidationError(_(message, field=field, typed=shown, **values))


class WholeNumberField(TypedField):
    def __init__(self, label: str, allowed: range, units: str = "", **kwargs: Any) -> None:
        super().__init__(label, **kwargs)
        self.allowed = allowed
        self._units = units

    def read(self, typed: str) -> int:
        number = whole_number(tidied(typed).strip(self._units))
        if number is None or number not in self.allowed:
            raise self._refusal(
                N_("%(field)s must be a whole number from %(least)s to %(most)s, not “%(typed)s”."),
                least=self.allowed[0],
                most=self.allowed[-1],
            )
        return number


class SignedNumberField(TypedField):
    """A count, such as +3 or −2. It may not be empty."""

    def process_formdata(self, valuelist: list[Any]) -> None:
        typed = "".join(tidied(self.typed).split())
        is_negative = typed.startswith(DASHES) and not typed[1:].startswith("+")
        size = whole_number(typed[is_negative:])
        if size is None:
            raise self._refusal(N_("A count is a whole number, such as +3 or −2, not “%(typed)s”."))
        self.data = -size if is_negative else size


class ChoiceField(TypedField):
    def __init__(self, label: str, choices: Mapping[str, Any], **kwargs: Any) -> None:
        super().__init__(label, **kwargs)
        self._choices = choices

    def read(self, typed: str) -> Any:
        spelling = "".join(tidied(typed).split()).replace("\N{EN DASH}", "-")
        if spelling not in self._choices:
            message = N_("%(field)s must be %(choices)s, not “%(typed)s”.")
            raise self._refusal(message, choices=listed(list(self._choices), "or"))
        return self._choices[spelling]

    def spelling_of(self, value: Any) -> str:
        return next(spelling for spelling, choice in self._choices.items() if choice == value)


class YesOrNoField(ChoiceField):
    def __init__(self, label: str, **kwargs: Any) -> None:
        super().__init__(label, {"yes": True, "no": False}, **kwargs)


class CoachField(ChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        modes = {mode.value: mode for mode in CoachMode}
        super().__init__(N_("The coach"), modes, default=CoachMode.OFF, **kwargs)


class SeatField(TypedField):
    """A seat number. People count seats from 1, and `data` counts from 0."""

    def __init__(self, required: bool = True, **kwargs: Any) -> None:
        super().__init__(N_("The seat"), **kwargs)
        self._is_required = required

    def pre_validate(self, form: Any) -> None:
        if self.data is None and not self._is_required:
            return
        number, most = whole_number(self.typed), len(form.table.players)
        self.data = number - 1 if number and number <= most else None
        if self.data is None:
            message = N_("%(field)s must be a number from 1 to %(most)s, not “%(typed)s”.")
            raise self._refusal(message, most=most)


class TypedForm(Form):
    """A form that may depend on who sends it. Without a participant it knows no table."""

    def __init__(
        self, formdata: Any = None, participant: Participant | None = None, **kwargs: Any
    ) -> None:
        self._participant = participant
        super().__init__(formdata, **kwargs)

    def process(self, *args: Any, **kwargs: Any) -> None:
        self.prepare()
        super().process(*args, **kwargs)

    def prepare(self) -> None:
        """Fit the fields to the table, before they are read."""

    @property
    def table(self) -> AnyTable:
        assert self._participant is not None
        return self._participant.game.table

    @property
    def own_seats(self) -> list[int]:
        return self.seats_of(self._participant) if self._participant else []

    def seats_of(self, participant: Participant) -> list[int]:
        """Return the seats for which a participant may send this form."""
        return participant.seats

    @property
    def named_seats(self) -> list[int]:
        """Return the seats that the form is about, once it has been validated."""
        return [f.data for f in self if isinstance(f, SeatField) and f.data is not None]

    def reject(self, error: InvalidValueError) -> None:
        """Show an error that the game raised after the form had been validated."""
        self.form_errors.append(cause_of(error))


class SeatForm(TypedForm):
    seat = SeatField()
