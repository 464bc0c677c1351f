"""Which person a page of practice is for."""

from typing import NamedTuple

from wtforms import Field, Form

from ..engine.names import known_or_new_name
from ..engine.roster import MOST_PEOPLE
from ..learning.practice import Learner
from ..narration.language import N_
from .fields import TypedField, WholeNumberField, engine_errors


class LearnerForm(Form):
    name = TypedField(default="")
    player = WholeNumberField(N_("The player"), range(1, MOST_PEOPLE + 1))
    """Instead of a name: a player's number in the game on the table."""
    known_names: tuple[str, ...] = ()
    """Of those with a record or a seat. Set it before validating."""

    def validate_name(self, field: Field) -> None:
        typed, field.data = field.data, ""
        with engine_errors():
            field.data = typed and known_or_new_name(typed, self.known_names)


class Choice(NamedTuple):
    learner: Learner
    others: list[str]
    """Those with a record or a seat, to choose instead."""
    refused: LearnerForm | None
    has_record: bool

    @property
    def query(self) -> dict[str, str]:
        return {"name": self.learner.name}
