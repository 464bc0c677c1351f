"""What a table with an invitation adds to its page."""

from collections.abc import Sequence
from typing import NamedTuple

from ...game.participant import Participant
from ...game.records import RoundRecord
from ...narration.language import _, listed
from ...narration.names import shown_name
from ...narration.story import Narrator
from ...store.history import History
from ..forms import whole_number

_MOST_RECAPPED = 3


class Seen(NamedTuple):
    """How much of the game a screen has shown, read from its last poll tag."""

    game: str
    revision: int
    rounds: int

    @classmethod
    def at(cls, poll_tag: str) -> "Seen | None":
        game, *parts = poll_tag.split(".")
        revision, rounds, *_rest = (*map(whole_number, parts), None, None)
        return None if revision is None or rounds is None else cls(game, revision, rounds)


class Recap(NamedTuple):
    """A round that was cleared before this screen saw its end."""

    record: RoundRecord
    names: Sequence[str]

    @property
    def results(self) -> list[str]:
        return Narrator(self.names, self.record.round).results()


class Missed(NamedTuple):
    """What ended while a screen was not looking: some rounds, and perhaps the match."""

    rounds: Sequence[Recap] = ()
    match_result: str = ""


def missed_rounds(history: History, seen: int, is_on_the_table: bool) -> list[Recap]:
    table = history.game.table
    numbers = history.all_rounds[seen:]
    if is_on_the_table and table.round.over and table.round.dealer.cards:
        numbers = numbers[:-1]
    return [
        Recap(record, [shown_name(name) for name in table.names_in(record.round)])
        for record in history.rounds(numbers[-_MOST_RECAPPED:])
        if isinstance(record, RoundRecord)
    ]


class Sharing:
    def __init__(self, participant: Participant, code: str, missed: Missed) -> None:
        table = participant.game.table
        self.code = code
        self.poll_tag = participant.poll_tag
        self.recaps = missed.rounds
        self.missed_result = missed.match_result
        self.is_big_screen = participant.is_host and not participant.seats
        self.is_host = participant.is_host
        self.waits_for_a_seat = participant.waits_for_a_seat
        self.only_watches = not (
            participant.is_host or participant.seats or participant.waits_for_a_seat
        )
        self.sent_bets = participant.sent_bets
        self.is_betting = bool(table.bettors) and table.deal_refusal() is None
        self.awaited = participant.awaited_seats
        self.skippable = [shown_name(table.names[seat]) for seat in participant.skippable_seats]
        self.is_my_turn = any(seat in participant.seats for seat in self.awaited)
        self.has_bet = not self.is_my_turn and any(s in self.sent_bets for s in participant.seats)
        self._has_a_bet = participant.has_a_bet_to_deal_on
        self._names = [shown_name(table.names[seat]) for seat in self.awaited]

    @property
    def waiting_for(self) -> str:
        """Return "Waiting for ..." if only other screens have to act, or else an empty string."""
        if self.is_my_turn or not self._names:
            return ""
        return _("Waiting for %(names)s.", names=listed(self._names))

    @property
    def can_deal_now(self) -> bool:
        return self.is_host and self.is_betting and self._has_a_bet and bool(self.waiting_for)
