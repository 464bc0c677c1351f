"""A casino table's forms between rounds: the bets and the rebuy."""

from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms.form import BaseForm

from ..engine import CasinoTable, InvalidValueError, new_key
from ..engine.chips import BETS
from ..engine.errors import forbid
from .fields import Problem, WholeNumberField, WrongFormError, problems_in, whole_number


def deal_with_bets(table: CasinoTable, typed: MultiDict[str, str]) -> CasinoTable:
    fields: dict[str, Any] = {
        f"bet{seat}": WholeNumberField(f"{name}'s bet", BETS)
        for seat, name in enumerate(table.names, start=1)
    }
    form = BaseForm(fields)
    form.process(typed)
    problems = problems_in(form, *fields)
    for name, purse, field in zip(table.names, table.purses, form, strict=True):
        try:
            if field.data is not None:
                purse.check_bet(field.data)
        except InvalidValueError as error:
            problems.append(Problem(field.name, f"{name}: {error}"))
    if problems:
        raise WrongFormError(*problems)
    try:
        return table.deal(new_key(), [field.data for field in form])
    except InvalidValueError as error:
        first = next(name for name, p in zip(fields, table.purses, strict=True) if not p.is_broke)
        raise WrongFormError(Problem(first, str(error))) from None


def rebuy(table: CasinoTable, typed: MultiDict[str, str]) -> CasinoTable:
    if not any(table.view().can_rebuy):
        forbid(table.rebuy_refusal(0))
    seat, seats = whole_number(typed.get("seat", "")), len(table.names)
    if seat is None or not 1 <= seat <= seats:
        raise WrongFormError(Problem("", f"New chips need a seat from 1 to {seats}."))
    return table.rebuy(seat - 1)
