"""The forms that name a saved game, and that change who sits at the table."""

from typing import Any

from werkzeug.datastructures import MultiDict

from ...engine import InvalidValueError
from ...engine.names import SEATS, is_a_default, namesake
from ...game.game import Game
from ...game.participant import Participant
from ...narration.language import N_, _
from ...narration.names import name_in_words
from ...typed_text import tidied
from ..forms import SeatField, TypedField, TypedForm, YesOrNoField, engine_errors, whole_number


class GameForm(TypedForm):
    game = TypedField(default="", filters=[tidied])
    series = YesOrNoField(N_("The whole series"))


class SeatedNameField(TypedField):
    """A seated player's name. A default name is only a placeholder, so it is never sent."""

    def __init__(self, seat: int, **kwargs: Any) -> None:
        super().__init__(_("Seat %(seat)s", seat=seat + 1), **kwargs)
        self.seat = seat

    def show(self, name: str) -> None:
        self.shown_name = name_in_words(name)
        self.default = "" if is_a_default(name) else name
        self.placeholder = None if self.default else self.shown_name
        self.untouched = {self.default, self.shown_name, name}

    def pre_validate(self, form: Any) -> None:
        is_ours = self.seat in form.own_seats
        if self.seat in form.edited and is_ours and not form.table.seating_refusal():
            with engine_errors(about=str(self.label.text)):
                form.table.new_name(self.seat, form.edited)


def _as_seated_now(sent: Any, me: Participant) -> tuple[Any, list[str]]:
    """Renumber the form's fields for the seats that their players have now.

    Also return an error for each change to a player who is no longer this browser's.
    """
    seats = {str(me.game.table.players[seat].id): seat + 1 for seat in me.seats_to_manage}
    moved, errors = MultiDict(sent), []
    shown = [seat for seat in SEATS if f"player{seat}" in sent]
    for seat in shown:
        moved.poplist(f"name{seat}")
    for seat in shown:
        now, typed = seats.get(sent[f"player{seat}"]), sent.get(f"name{seat}")
        is_edited = typed is not None and typed != sent.get(f"was{seat}")
        leaves = whole_number(sent.get("seat", "")) == seat
        if now and is_edited:
            moved[f"name{now}"] = typed
        if now and leaves:
            moved["seat"] = str(now)
        if not now and leaves:
            moved["seat"] = ""
        if not now and (is_edited or leaves):
            gone = _(
                "The player of seat %(seat)s has left, or is on another screen now.", seat=seat
            )
            errors.append(gone)
            if is_edited and not moved.get("name"):
                moved["name"] = typed
    return moved, errors


class PlayersForm(TypedForm):
    """The form of the Players page. Every button sends all of it, and all or nothing is saved."""

    name1 = SeatedNameField(0)
    name2 = SeatedNameField(1)
    name3 = SeatedNameField(2)
    name4 = SeatedNameField(3)
    name5 = SeatedNameField(4)
    newcomer = TypedField(name="name", id="name", default="")

    def __init__(self, formdata: Any = None, *, participant: Participant) -> None:
        self.is_shared = bool(formdata and "table" in formdata)
        """Whether it is from a shared table's page, where friends may have played on since."""
        self._overtaken: list[str] = []
        if self.is_shared:
            formdata, self._overtaken = _as_seated_now(formdata, participant)
        super().__init__(formdata, participant=participant)

    def validate(self, extra_validators: Any = None) -> bool:
        self.form_errors.extend(self._overtaken)
        return not self._overtaken and bool(super().validate(extra_validators))

    def seats_of(self, participant: Participant) -> list[int]:
        return participant.seats_to_manage

    def prepare(self) -> None:
        for field in self._name_fields:
            if field.seat < len(self.table.names):
                field.show(self.table.names[field.seat])
            else:
                del self[field.name]

    @property
    def names(self) -> list[SeatedNameField]:
        """Return the fields of this browser's seats."""
        return [field for field in self._name_fields if field.seat in self.own_seats]

    @property
    def edited(self) -> dict[int, str]:
        """Return the names that were changed, by seat."""
        sent = (field for field in self._name_fields if field.raw_data)
        return {f.seat: f.typed for f in sent if f.typed.strip() not in f.untouched}

    @property
    def named_seats(self) -> list[int]:
        return [*super().named_seats, *self.edited]

    @property
    def newcomers(self) -> list[str]:
        """Return the names of those who join. A button that brings someone back sends a second."""
        return [name for name in reversed(self.newcomer.raw_data or ()) if tidied(name)]

    @property
    def adds_a_computer(self) -> bool:
        return False

    def apply_to(self, game: Game) -> Game:
        game = self._change_seats(game.rename_seats(self.edited) if self.edited else game)
        for name in self.newcomers:
            game = game.join_computer(name) if self.adds_a_computer else game.join(name)
        return game

    def reject(self, error: InvalidValueError) -> None:
        self.newcomer.reject(error)

    def _change_seats(self, game: Game) -> Game:
        return game

    @property
    def _name_fields(self) -> list[SeatedNameField]:
        return [field for field in self if isinstance(field, SeatedNameField)]


class RenameForm(PlayersForm):
    """Renames players, from `name1` to `name5` or from one `seat` and its `name`."""

    seat = SeatField()

    def process(self, formdata: Any = None, *args: Any, **kwargs: Any) -> None:
        self._one_seat = None
        is_whole_page = self.is_shared or any(f"name{seat}" in formdata for seat in SEATS)
        if "seat" in formdata or not is_whole_page:
            seat = formdata.get("seat", "")
            self._one_seat = f"name{whole_number(seat)}"
            formdata = MultiDict({"seat": seat, self._one_seat: formdata.get("name", "")})
        else:
            del self["seat"]
        super().process(formdata, *args, **kwargs)

    def prepare(self) -> None:
        super().prepare()
        for field in self._name_fields:
            if field.name == self._one_seat:
                field.untouched.discard("")  # here a blank is sent as the new name


class JoinForm(PlayersForm):
    computer = YesOrNoField(N_("Computer player"))

    @property
    def adds_a_computer(self) -> bool:
        return bool(self.computer.data)

    @property
    def newcomers(self) -> list[str]:
        """With no name typed, somebody joins under a default one."""
        return super().newcomers or [""]


class LeaveForm(PlayersForm):
    seat = SeatField()

    @property
    def edited(self) -> dict[int, str]:
        return {seat: name for seat, name in super().edited.items() if seat != self._leaving}

    @property
    def newcomers(self) -> list[str]:
        """If a new name is typed over the player who leaves, that person joins instead."""
        typed, others = super().edited.get(self._leaving, ""), super().newcomers
        is_new = tidied(typed) and not namesake(typed, [self.table.names[self._leaving], *others])
        return [typed, *others] if is_new else others

    @property
    def _leaving(self) -> int:
        return (whole_number(self.seat.typed) or 0) - 1

    def _change_seats(self, game: Game) -> Game:
        return game.leave(self.seat.data)
