"""The table's forms that carry more than a token."""

from typing import Any

from flask import request
from werkzeug.datastructures import MultiDict
from wtforms import Form
from wtforms.form import BaseForm

from ...engine import InvalidValueError
from ...engine.casino.chips import BETS, CasinoPlayer, check_somebody_bets
from ...game.game import AnyTable, Game
from ..fields import CoachField, SeatField, WholeNumberField, asking_the_engine, whole_number

_MOST_TO_REMEMBER = 100


class CoachForm(Form):
    coach = CoachField()


class SeatForm(BaseForm):
    def __init__(self, table: AnyTable, typed: MultiDict[str, str]) -> None:
        fields: dict[str, Any] = {"seat": SeatField(len(table.players))}
        super().__init__(fields)
        self.process(typed)


class BetField(WholeNumberField):
    def __init__(self, player: CasinoPlayer, **kwargs: Any) -> None:
        super().__init__(f"{player.name}'s bet", BETS, **kwargs)
        self.player = player

    def read(self, typed: str) -> int:
        try:
            return super().read(typed)
        except ValueError as error:
            advice = " To sit out, leave it empty." if whole_number(typed) == 0 else ""
            raise ValueError(f"{error}{advice}") from None

    def pre_validate(self, form: BaseForm) -> None:
        if self.data is not None:
            with asking_the_engine(about=self.player.name):
                self.player.purse.check_bet(self.data)


class BetsForm(BaseForm):
    """A field for each player who has a purse, so none at a classic table."""

    def __init__(self, table: AnyTable, typed: MultiDict[str, str]) -> None:
        fields: dict[str, Any] = {
            f"bet{seat}": BetField(player)
            for seat, player in enumerate(table.players, start=1)
            if isinstance(player, CasinoPlayer)
        }
        super().__init__(fields)
        self.process(typed)

    @property
    def bets(self) -> list[int | None]:
        return [field.data for field in self]

    def validate(self, extra_validators: Any = None) -> bool:
        if super().validate(extra_validators) and self.bets:
            try:
                check_somebody_bets(self.bets)
            except InvalidValueError as error:
                fields: list[Any] = list(self)
                next(f for f in fields if not f.player.purse.is_broke).errors.append(str(error))
        return not self.errors


def typed_bets(game: Game) -> dict[int, str]:
    """What stands in the bet fields of this request's form, right or wrong, by player's id."""
    fields: list[Any] = list(BetsForm(game.table, request.form))
    return {f.player.id: f.typed[:_MOST_TO_REMEMBER] for f in fields if f.raw_data}
