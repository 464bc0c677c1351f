"""The forms that choose the rules and start a game."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from wtforms import Field, ValidationError
from wtforms.validators import StopValidation

from ..engine import ClassicRules, new_key
from ..engine.cards import Card
from ..engine.casino.payouts import BLACKJACK_PAYOUTS
from ..engine.casino.rules import DOUBLING, MAX_HANDS
from ..engine.classic import ON_TWENTY_ONE
from ..engine.errors import Fault, InvalidValueError
from ..engine.names import (
    DEFAULT_SEATS,
    SEATS,
    default_name,
    is_a_default,
    seat_name,
)
from ..engine.roster import computers_name
from ..engine.rules import DECKS, MATCH_LENGTHS, PENETRATION
from ..game.game import TABLE_TYPES, AnyTable, Game
from ..narration.errors import explain
from ..narration.language import N_, _
from ..narration.names import name_in_words
from .forms import (
    ChoiceField,
    CoachField,
    TypedField,
    TypedForm,
    WholeNumberField,
    YesOrNoField,
    engine_errors,
)


def _if_the_rules_have_it(form: "RulesForm", field: Field) -> None:
    if field.short_name not in (option.short_name for option in form.options.values()):
        field.errors = []
        raise StopValidation


_OPTION: dict[str, Any] = {"validators": [_if_the_rules_have_it]}


class RulesForm(TypedForm):
    """A rule set and its options. These are named as in the engine, which has the defaults."""

    rules = ChoiceField(N_("The rules"), {n: n for n in TABLE_TYPES}, default=ClassicRules.name)
    match = WholeNumberField(N_("The length of a match"), MATCH_LENGTHS, **_OPTION)
    decks = WholeNumberField(N_("The number of decks"), DECKS, **_OPTION)
    penetration = WholeNumberField(
        N_("Penetration"), PENETRATION, units="%\N{ARABIC PERCENT SIGN}", **_OPTION
    )
    twenty_one = ChoiceField(
        N_("The rule for 21"), {rule: rule for rule in ON_TWENTY_ONE}, **_OPTION
    )
    hits_soft_17 = ChoiceField(
        N_("Soft 17"), {"stay": False, "hit": True}, name="soft17", id="soft17", **_OPTION
    )
    payout = ChoiceField(N_("The blackjack payout"), {p: p for p in BLACKJACK_PAYOUTS}, **_OPTION)
    double_after_split = YesOrNoField(N_("Double after split"), **_OPTION)
    surrender = YesOrNoField(N_("The rule for surrender"), **_OPTION)
    hole_card = YesOrNoField(N_("The hole card"), **_OPTION)
    double = ChoiceField(N_("Doubling"), {rule: rule for rule in DOUBLING}, **_OPTION)
    catch_up = YesOrNoField(N_("Catching up"), **_OPTION)
    max_hands = WholeNumberField(N_("The number of hands after splitting"), MAX_HANDS, **_OPTION)

    @property
    def table_type(self) -> type[AnyTable]:
        return TABLE_TYPES[self.rules.data]

    @property
    def options(self) -> dict[str, Any]:
        return {name: self[name] for name in self.table_type.rules_type.__struct_fields__}

    def chosen_rules(self) -> Any:
        given = {name: field.data for name, field in self.options.items() if field.data is not None}
        return self.table_type.rules_type(**given)


class NameField(TypedField):
    def __init__(self, seat: int, **kwargs: Any) -> None:
        super().__init__(_("Name at seat %(seat)s", seat=seat + 1), **kwargs)
        self.seat = seat
        self.placeholder = name_in_words(default_name(seat))

    def pre_validate(self, form: Any) -> None:
        if self.seat < form.seats.data:
            earlier = [field.data or "" for field in form.names[: self.seat]]
            name_it = computers_name if self.seat in form.computers_seats else seat_name
            with engine_errors(about=_("Seat %(seat)s", seat=self.seat + 1)):
                self.data = name_it(self.data or "", earlier)


class SetupForm(RulesForm):
    seats = WholeNumberField(N_("The number of players"), SEATS, default=DEFAULT_SEATS)
    computers = WholeNumberField(N_("The number of computer players"), range(SEATS[-1]), default=0)
    name1 = NameField(0)
    name2 = NameField(1)
    name3 = NameField(2)
    name4 = NameField(3)
    name5 = NameField(4)
    coach = CoachField()
    leave = YesOrNoField(N_("Leave"))
    """For a guest: leave the shared table, to start a game of its own."""

    @classmethod
    def like(cls, game: Game, waiting: Iterable[str] = ()) -> "SetupForm":
        """Fill the form in from a game. Default options stay empty, so they follow the rule set."""
        rules, players = game.table.rules, game.table.players
        computers = [each.name for each in players if each.is_computer]
        standard = type(rules)()
        data: dict[str, Any] = {}
        for option in rules.__struct_fields__:
            if getattr(rules, option) != getattr(standard, option):
                data[option] = getattr(rules, option)
        names = [*game.table.names, *waiting]
        return cls.seating(names, computers, **data, rules=rules.name, coach=game.coach)

    @classmethod
    def seating(
        cls, names: Collection[str], computers: Collection[str] = (), **data: Any
    ) -> "SetupForm":
        """Fill in these players, with the computers last. A default name stays a placeholder."""
        names = sorted(names, key=lambda name: name in computers)
        typed = {
            f"name{seat}": name for seat, name in enumerate(names, 1) if not is_a_default(name)
        }
        return cls(data=data | typed, seats=len(names) or DEFAULT_SEATS, computers=len(computers))

    @property
    def names(self) -> Sequence[NameField]:
        return [field for field in self if isinstance(field, NameField)]

    @property
    def computers_seats(self) -> range:
        return range(max(self.seats.data - self.computers.data, 0), self.seats.data)

    def validate_computers(self, field: Field) -> None:
        if field.data >= self.seats.data:
            raise ValidationError(explain(Fault.ONLY_COMPUTERS))

    def reject(self, error: InvalidValueError) -> None:
        self.decks.reject(error)

    @property
    def has_unusual_options(self) -> bool:
        """Say whether any option in the folded section differs from its default."""
        folded = [self.coach, self.computers, *self.options.values()]
        folded.remove(self.match)
        return any(field.data != field.default for field in folded)

    @property
    def match_lengths(self) -> list[int]:
        """Return the usual match lengths, plus any other that the form came with."""
        return sorted({3, 5, 10, self.match.data or 3})

    def new_game(self, stacked: Sequence[Card]) -> Game:
        """Start the game. The engine raises if the shoe is too small for the table."""
        names = [field.data for field in self.names[: self.seats.data]]
        rules, computers = self.chosen_rules(), self.computers_seats
        table = self.table_type.start(names, rules, new_key(), stacked, computers)
        return Game.at(table, self.coach.data)
