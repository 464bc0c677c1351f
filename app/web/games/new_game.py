"""Reads the set-up form that was sent: Play alone, and guests who have joined meanwhile."""

from typing import Any

from werkzeug.datastructures import MultiDict

from ...engine.names import SEATS, default_name, namesake
from ...game.participant import Participant
from ...narration.language import _
from ...narration.names import shown_name
from ...typed_text import tidied
from ..browser import browser
from ..forms import whole_number
from ..setup import SetupForm

_ALONE = {"rules": "casino", "match": "10", "seats": "3", "computers": "2"}
_KEPT_WHEN_ALONE = ("name1", "coach", "leave")


class NewGameForm(SetupForm):
    """The set-up form as sent, with a seat added for each guest who came after it was shown."""

    def __init__(self, formdata: Any, participant: Participant | None = None) -> None:
        sent = MultiDict(formdata)
        if tidied(sent.get("alone", "")) == "yes":
            sent = MultiDict({name: sent.get(name, "") for name in _KEPT_WHEN_ALONE} | _ALONE)
        seats = whole_number(sent.get("seats", "")) or 0
        late = _late_comers(sent, seats) if seats in SEATS else []
        room = SEATS[-1] - seats
        seated, self._left_out = late[:room], late[room:]
        if seated:
            names = [sent.get(f"name{seat}", "") for seat in SEATS[:seats]]
            people = max(seats - (whole_number(sent.get("computers", "")) or 0), 0)
            names[people:people] = seated  # computer players keep the last seats
            sent["seats"] = str(len(names))
            for seat, name in zip(SEATS, names, strict=False):
                sent[f"name{seat}"] = name
        super().__init__(sent, participant)

    def validate(self, extra_validators: Any = None) -> bool:
        is_valid = super().validate(extra_validators)
        for name in map(shown_name, self._left_out):
            self.form_errors.append(
                _("%(name)s has just joined, and this game has no seat for them.", name=name)
            )
        return is_valid and not self._left_out


def _late_comers(sent: MultiDict[str, str], seats: int) -> list[str]:
    """Return the guests who joined after the page was shown, unless the host typed their names."""
    if "guests" not in sent:
        return []
    state = browser.own.state
    typed = (tidied(sent.get(f"name{seat + 1}", "")) or default_name(seat) for seat in range(seats))
    known = [*sent["guests"].splitlines(), *typed]
    return [name for name in state.guests_in(state.running) if not namesake(name, known)]
