"""The form that starts a table."""

from collections.abc import Sequence
from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms import Form

from ..coach.advice import CoachMode
from ..engine import InvalidValueError, new_key
from ..engine.cards import Card
from ..engine.casino import MAX_HANDS
from ..engine.names import DEFAULT_SEATS, SEATS, seat_name
from ..engine.payouts import BLACKJACK_PAYOUTS
from ..engine.rules import DECKS, PENETRATION
from ..store.sitting import Sitting
from .fields import (
    ChoiceField,
    Problem,
    TypedField,
    WholeNumberField,
    WrongFormError,
    problems_in,
)
from .rule_sets import DEFAULT_RULE_SET, RULE_SETS

_YES_OR_NO = {"yes": True, "no": False}


class CoachForm(Form):
    coach = ChoiceField("The coach", {mode: mode for mode in CoachMode}, default=CoachMode.OFF)


class SetupForm(CoachForm):
    seats = WholeNumberField("The number of players", SEATS, default=DEFAULT_SEATS)
    name1 = TypedField()
    name2 = TypedField()
    name3 = TypedField()
    name4 = TypedField()
    name5 = TypedField()
    rules = ChoiceField("The rules", {name: name for name in RULE_SETS}, default=DEFAULT_RULE_SET)

    # Named as the fields of the rules, which supply the defaults.
    decks = WholeNumberField("The number of decks", DECKS)
    penetration = WholeNumberField("Penetration", PENETRATION, unit="%")
    hits_soft_17 = ChoiceField("Soft 17", {"stay": False, "hit": True}, name="soft17")
    payout = ChoiceField("The blackjack payout", {odds: odds for odds in BLACKJACK_PAYOUTS})
    double_after_split = ChoiceField("Double after split", _YES_OR_NO)
    surrender = ChoiceField("Surrender", _YES_OR_NO)
    max_hands = WholeNumberField("The number of hands after splitting", MAX_HANDS)

    @classmethod
    def like(cls, sitting: Sitting) -> "SetupForm":
        """Filled in from a running table. Standard options stay empty, to follow the rules."""
        table, blank = sitting.table, cls()
        standard = type(table.rules)()
        typed = {f"name{seat}": name for seat, name in enumerate(table.names, start=1)}
        typed |= {"seats": str(len(table.names)), "rules": table.rules.name, "coach": sitting.coach}
        for option in table.rules.__struct_fields__:
            value, field = getattr(table.rules, option), getattr(blank, option)
            if value != getattr(standard, option):
                typed[field.name] = field.spelling_of(value)
        return cls(MultiDict(typed))

    def new_sitting(self, stacked: Sequence[Card]) -> Sitting:
        """The table that the form describes. Raises WrongFormError with all that is wrong."""
        rule_set = RULE_SETS[self.rules.data]
        options = rule_set.rules.__struct_fields__
        names, problems = self._names()
        problems += problems_in(self, "seats", "rules", *options, "coach")
        if problems:
            raise WrongFormError(*problems)
        chosen: dict[str, Any] = {o: self[o].data for o in options if self[o].data is not None}
        try:
            table = rule_set.table.start(names, rule_set.rules(**chosen), new_key(), stacked)
        except InvalidValueError as error:
            # Each value is sound by now; what is left is a shoe too small for the table.
            raise WrongFormError(Problem("decks", str(error))) from None
        return Sitting(table, coach=self.coach.data)

    def _names(self) -> tuple[list[str], list[Problem]]:
        names: list[str] = []
        problems = []
        for seat in range(1, self.seats.data + 1):
            field = self[f"name{seat}"]
            try:
                names.append(seat_name(field.data or "", names))
            except InvalidValueError as error:
                names.append("")
                problems.append(Problem(field.name, f"Seat {seat}: {error}"))
        return names, problems
