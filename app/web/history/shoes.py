"""What the page of finished shoes shows. The checking is done by the script that it offers."""

from typing import NamedTuple

from msgspec.structs import asdict

from ...check import ShoeCheck, check_shoe
from ...game.participant import Participant
from ...game.records import RoundRecord, ShoeRecord, shoe_record
from ...store.format import UnreadableError
from ...store.history import Gap, History
from ...store.stored_session import ConflictError, StoredSession
from ..paging import Paging
from .entries import round_entry, rules_entry

SHOES_PER_PAGE = 5


class FinishedShoe(NamedTuple):
    number: int
    record: ShoeRecord | None = None
    """None if it cannot be read."""
    check: ShoeCheck | None = None
    unreadable_round: int | None = None
    """Why there is no check, unless the shoe was stacked."""


class ShufflePage:
    def __init__(
        self, participant: Participant, stored: StoredSession, history: History, paging: Paging
    ) -> None:
        table = history.game.table
        self.view = table.view()
        self.can_shuffle = participant.is_host and self.view.can_shuffle
        self.token = history.game.form_token
        self.paging = paging
        self.shoes = [_checked(shoe, history) for shoe in history.shoes(paging.numbers)][::-1]
        """Newest first."""
        self.shows_shoe_in_play = paging.number == 1 and not table.shoe_is_finished
        self.waits_for_shoe_in_play = self.shows_shoe_in_play and bool(shoe_record(table).dealt)
        """Whether that shoe dealt the last finished round."""
        has_room = len(history.all_shoes) < SHOES_PER_PAGE
        self.shoe_before = _last_shoe_before(participant, stored) if has_room else None


def _last_shoe_before(participant: Participant, stored: StoredSession) -> FinishedShoe | None:
    """Return the last shoe of the previous match, if this game is a rematch."""
    match_id = stored.saved_games().match_before(participant.game.id)
    if match_id is None or not participant.may_see(match_id):
        return None
    try:
        history = stored.history(stored.game(match_id))
        return next((_checked(s, history) for s in history.shoes(history.all_shoes[-1:])), None)
    # This game's shoes can still be shown.
    except (UnreadableError, ConflictError):
        return None


def _checked(shoe: ShoeRecord | Gap, history: History) -> FinishedShoe:
    if isinstance(shoe, Gap):
        return FinishedShoe(shoe.number)
    if shoe.stacked:
        return FinishedShoe(shoe.number, shoe)
    table, records = history.game.table, history.rounds_dealt_by(shoe.number)
    rounds = [round_entry(record, table) for record in records if isinstance(record, RoundRecord)]
    check = check_shoe(asdict(shoe), rounds, rules_entry(table))
    gaps = [record.number for record in records if isinstance(record, Gap)]
    # With rounds missing, a failed check is no sign of cheating.
    if gaps and check.problems:
        return FinishedShoe(shoe.number, shoe, unreadable_round=gaps[0])
    return FinishedShoe(shoe.number, shoe, check)
