"""Who may do what at a table. A POST route that is not listed here can change none."""

from collections.abc import Callable, Collection

from werkzeug.datastructures import MultiDict

from ..game.invitation import Denial, DeniedError
from ..game.participant import Participant
from ..typed_text import tidied
from .fields import whole_number

Form = MultiDict[str, str]


def check(endpoint: str | None, participant: Participant, form: Form) -> None:
    if denial := RIGHTS[endpoint](participant, form):
        raise DeniedError(denial)


def deals_now(form: Form) -> bool:
    return tidied(form.get("now", "")) == "yes"


def _host(participant: Participant, form: Form) -> Denial | None:
    return None if participant.is_host else Denial.HOST_ONLY


def _anyone(participant: Participant, form: Form) -> Denial | None:
    """For routes that reach only the browser's own games."""
    return None


def _starting(participant: Participant, form: Form) -> Denial | None:
    """A new game is for the table, unless a guest leaves to play one of its own."""
    return None if "leave" in form else _host(participant, form)


def _player(participant: Participant, form: Form) -> Denial | None:
    return None if participant.is_host or participant.seats else Denial.NO_SEAT


def _dealing(participant: Participant, form: Form) -> Denial | None:
    return _host(participant, form) if deals_now(form) else _player(participant, form)


def _seat_to_act(participant: Participant, form: Form) -> Denial | None:
    turn = participant.game.table.round.turn
    return _player(participant, form) or _holding(participant, [turn.seat] if turn else [])


def _seats_named(participant: Participant, form: Form) -> Denial | None:
    """By `seat`, or by a field such as coach2, or name2 with another name in it."""
    chosen = whole_number(form.get("seat", ""))
    named = [
        number - 1
        for number, name in enumerate(participant.game.table.names, start=1)
        if number == chosen or form.get(f"coach{number}") or form.get(f"name{number}", name) != name
    ]
    return _holding(participant, named)


def _own_seats(participant: Participant, form: Form) -> Denial | None:
    return _player(participant, form) or _seats_named(participant, form)


def _host_or_own_seats(participant: Participant, form: Form) -> Denial | None:
    return None if participant.is_host else _own_seats(participant, form)


def _holding(participant: Participant, seats: Collection[int]) -> Denial | None:
    return None if set(seats) <= set(participant.seats) else Denial.NOT_YOUR_SEAT


RIGHTS: dict[str | None, Callable[[Participant, Form], Denial | None]] = {
    "table.play": _seat_to_act,
    "table.deal": _dealing,
    "table.play_again": _dealing,
    "table.rebuy": _own_seats,
    "table.set_coach": _own_seats,
    "table.tell_the_count": _player,
    "players.rename": _own_seats,
    "players.leave": _own_seats,
    "players.join": _seats_named,
    "games.rematch": _player,
    "games.resume": _anyone,
    "games.forget": _anyone,
    "setup.start": _starting,
    "shuffle.finish_shoe": _host,
    "invitations.open": _host,
    "invitations.close": _host,
    "invitations.release": _host_or_own_seats,
}
