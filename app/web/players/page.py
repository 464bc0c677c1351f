"""What the players' page shows."""

from wtforms.form import BaseForm

from ...engine.names import MAX_NAME_LENGTH, SEATS
from ...game.participant import Participant
from .forms import PlayersForm


class PlayersPage:
    longest_name = MAX_NAME_LENGTH

    def __init__(
        self, participant: Participant, form: PlayersForm, refused: BaseForm | None
    ) -> None:
        table = participant.game.table
        self.token = participant.game.form_token
        self.subject = f"{participant.game.id}:{table.round.players}"
        """What is typed in the form holds for as long as these players have these seats."""
        self.form = form
        self.refused = refused
        self.refusal = table.seating_refusal()
        self.seated = table.players
        self.away = [person for person in table.away if participant.may_seat(person)]
        self.is_shared = participant.invitation is not None
        can_leave = range(len(table.players) if len(table.players) > 1 and not self.refusal else 0)
        self.would_end_the_match = [
            seat for seat in can_leave if table.leaving_ends_the_match(seat)
        ]
        self.would_give_up_the_lead = [seat for seat in can_leave if table.leads_the_match(seat)]
        self.is_full = len(table.players) == SEATS[-1]
