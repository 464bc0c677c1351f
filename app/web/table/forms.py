"""The table's forms that carry more than a token."""

from typing import Any

from wtforms.form import BaseForm

from ...engine import InvalidValueError
from ...engine.casino.chips import BETS, CasinoPlayer
from ...narration.language import N_, _
from ...narration.names import name_in_words, shown_name
from ...typed_text import tidied
from ..forms import (
    CoachField,
    SeatField,
    SignedNumberField,
    TypedField,
    TypedForm,
    WholeNumberField,
    YesOrNoField,
    engine_errors,
    whole_number,
)


class CoachForm(TypedForm):
    coach = CoachField()
    seat = SeatField(required=False)
    quiz = YesOrNoField(N_("The quiz"))
    hide_totals = YesOrNoField(N_("Hiding the totals"))

    @property
    def counting_options(self) -> dict[str, bool]:
        """Return those that were sent. With any, the form sets them and not the coach."""
        return {f.name: f.data for f in (self.quiz, self.hide_totals) if f.data is not None}


class CountForm(TypedForm):
    count = SignedNumberField(N_("The running count"))
    skip = TypedField()

    @property
    def is_skipped(self) -> bool:
        return bool(self.skip.raw_data) and tidied(self.skip.typed) != "no"

    def validate(self, extra_validators: Any = None) -> bool:
        return self.is_skipped or super().validate(extra_validators)


class BetField(WholeNumberField):
    player: CasinoPlayer

    def __init__(self, seat: int, **kwargs: Any) -> None:
        super().__init__("", BETS, **kwargs)
        self.seat = seat

    def read(self, typed: str) -> int:
        try:
            return super().read(typed)
        except ValueError as error:
            if whole_number(typed) == 0:
                raise ValueError(f"{error} " + _("To sit out, leave it empty.")) from None
            raise

    def pre_validate(self, form: BaseForm) -> None:
        if self.data is not None:
            with engine_errors(about=shown_name(self.player.name)):
                self.player.purse.check_bet(self.data)


class BetsForm(TypedForm):
    """It keeps a field for each of this browser's players who has a purse."""

    bet1 = BetField(0)
    bet2 = BetField(1)
    bet3 = BetField(2)
    bet4 = BetField(3)
    bet5 = BetField(4)
    now = YesOrNoField(N_("Deal without waiting"))

    def prepare(self) -> None:
        for field in self._bet_fields:
            player = self.table.players[field.seat] if field.seat in self.own_seats else None
            if isinstance(player, CasinoPlayer):
                field.player = player
                field.label.text = _("%(name)s's bet", name=name_in_words(player.name))
            else:
                del self[field.name]

    @property
    def bets(self) -> dict[int, int | None]:
        """Return the bets that were sent, by seat. None sits out."""
        return {field.seat: field.data for field in self._bet_fields if field.raw_data}

    @property
    def typed(self) -> dict[int, str]:
        """Return what stands in the fields that were sent, right or wrong, by player's id."""
        return {field.player.id: field.typed for field in self._bet_fields if field.raw_data}

    def reject(self, error: InvalidValueError) -> None:
        if field := next((each for each in self._bet_fields if not each.player.is_out), None):
            field.reject(error)
        else:
            super().reject(error)

    @property
    def _bet_fields(self) -> list[BetField]:
        return [field for field in self if isinstance(field, BetField)]
