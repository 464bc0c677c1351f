"""What the list of games and the Players page show."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from babel.dates import format_timedelta

from ...engine.names import MAX_NAME_LENGTH, SEATS
from ...engine.players import Player, leaders, standings_of
from ...engine.rules import Rules
from ...game.participant import Participant
from ...game.saved_games import SavedGames
from ...narration.headlines import match_result
from ...narration.language import spoken
from ...store.format import UnreadableError
from ...store.stored_session import ConflictError, StoredSession
from ..forms import TypedForm
from .forms import PlayersForm


class Summary(NamedTuple):
    names: tuple[str, ...]
    people: list[Player]
    """Those in the running, best first."""
    rules: Rules
    played: datetime | None
    rounds: int
    winners: list[str]
    leaders: list[str]
    house_took_everything: bool
    unopposed_result: str
    """How a match's only player did."""

    @property
    def ago(self) -> str:
        """Say how long ago it was played, as a time of day would need the reader's time zone."""
        now = datetime.now(UTC)
        age = max(now - (self.played or now), timedelta(seconds=1))
        locale = spoken.get().locale
        return format_timedelta(-age, threshold=1, add_direction=True, locale=locale)


class Listed(NamedTuple):
    id: str
    is_running: bool
    series_length: int
    summary: Summary | None
    """None if the game cannot be read."""
    guests_seats: list[str]
    """The players whose seats guests would hold, if this game came to the table."""


def listing_of(stored: StoredSession, saved: SavedGames, game_id: str) -> Listed:
    series_length = len(saved.series_of(game_id).games)
    try:
        game = stored.game(game_id)
    except (UnreadableError, ConflictError):
        return Listed(game_id, False, series_length, None, [])
    table = game.table
    ahead = leaders(standings_of(table.competitors, bool(table.rules.match)))
    people = table.competitors
    if table.match_won_by:
        people = tuple(p for p in table.everyone if p.has_played or p.id in table.match_won_by)
    summary = Summary(
        tuple(person.name for person in people if not person.is_dealer),
        sorted(people, key=lambda each: (each.id not in table.match_won_by, -each.standing)),
        table.rules,
        game.last_played or game.started,
        table.finished_rounds,
        [player.name for player in table.match_winners],
        [player.name for player in table.competitors if player.id in ahead],
        table.house_took_everything,
        match_result(table) if table.match_won_by and table.is_unopposed else "",
    )
    state = stored.state
    return Listed(game_id, game is state.running, series_length, summary, state.guests_in(game))


class PlayersPage:
    longest_name = MAX_NAME_LENGTH

    def __init__(
        self, participant: Participant, form: PlayersForm, refused: TypedForm | None
    ) -> None:
        table = participant.game.table
        self.token = participant.game.form_token
        self.game_id = participant.game.id
        self.form = form
        self.refused = refused
        self.refusal = table.seating_refusal()
        self.is_locked = bool(self.refusal and not refused)
        self.seated = table.players
        self.away = [person for person in table.away if participant.may_seat(person)]
        self.is_shared = participant.invitation is not None
        self.is_host = participant.is_host
        self.may_leave = [at for at in range(len(table.players)) if not table.leaving_refusal(at)]
        can_leave = [] if self.refusal else self.may_leave
        self.would_end_the_match = [
            seat for seat in can_leave if table.leaving_ends_the_match(seat)
        ]
        self.would_give_up_the_lead = [seat for seat in can_leave if table.leads_the_match(seat)]
        self.is_full = len(table.players) == SEATS[-1]
