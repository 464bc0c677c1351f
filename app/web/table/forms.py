"""The table's forms that carry more than a token."""

from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms import Form
from wtforms.form import BaseForm

from ...engine import InvalidValueError
from ...engine.casino.chips import BETS, CasinoPlayer
from ...game.participant import Participant
from ...narration.language import N_, _
from ...narration.names import name_in_words
from ...typed_text import tidied
from ..fields import (
    CoachField,
    SeatField,
    SignedNumberField,
    WholeNumberField,
    YesOrNoField,
    cause_of,
    engine_errors,
    whole_number,
)
from ..names import shown_name


class CoachForm(BaseForm):
    """`coach` with an optional `seat`. A button can send just one field, so coach2 means both."""

    def __init__(self, seats: int, typed: MultiDict[str, str]) -> None:
        for seat in range(1, seats + 1):
            if mode := typed.get(f"coach{seat}"):
                typed = MultiDict({"coach": mode, "seat": str(seat)})
        fields: dict[str, Any] = {"coach": CoachField()}
        if tidied(typed.get("seat", "")):
            fields["seat"] = SeatField(seats)
        super().__init__(fields)
        self.process(typed)


class CountingForm(Form):
    quiz = YesOrNoField(N_("The quiz"))
    hide_totals = YesOrNoField(N_("Hiding the totals"))

    @property
    def options(self) -> dict[str, bool]:
        """Those that were sent."""
        return {field.name: field.data for field in self if field.data is not None}


class CountForm(Form):
    count = SignedNumberField(N_("The running count"))


class BetField(WholeNumberField):
    def __init__(self, seat: int, player: CasinoPlayer, **kwargs: Any) -> None:
        super().__init__(_("%(name)s's bet", name=name_in_words(player.name)), BETS, **kwargs)
        self.seat = seat
        self.player = player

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


class BetsForm(BaseForm):
    """A field for each of a browser's players who has a purse, so none at a classic table."""

    def __init__(self, participant: Participant, typed: MultiDict[str, str]) -> None:
        fields: dict[str, Any] = {
            f"bet{seat + 1}": BetField(seat, player)
            for seat, player in enumerate(participant.game.table.players)
            if isinstance(player, CasinoPlayer) and seat in participant.seats
        }
        super().__init__(fields)
        self.process(typed)
        self._earlier = participant.sent_bets
        self._is_from_a_shared_page = "since" in typed

    @property
    def bets(self) -> dict[int, int | None]:
        """By seat. A page has no field for a seat that came to it later, which is still to bet."""
        sent = {field.seat: field.data for field in self._bet_fields if field.raw_data}
        unsent = {field.seat: self._earlier.get(field.seat) for field in self._bet_fields}
        return sent if self._is_from_a_shared_page else unsent | sent

    @property
    def typed(self) -> dict[int, str]:
        """What stands in the fields that were sent, right or wrong, by player's id."""
        return {field.player.id: field.typed for field in self._bet_fields if field.raw_data}

    def reject(self, error: InvalidValueError) -> None:
        if field := next((each for each in self._bet_fields if not each.player.is_out), None):
            field.reject(error)
        else:
            self.form_errors.append(cause_of(error))

    @property
    def _bet_fields(self) -> list[BetField]:
        return [field for field in self if isinstance(field, BetField)]
