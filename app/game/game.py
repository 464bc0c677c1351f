"""One game: its table, with what the players keep beside it."""

import secrets
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, Self

from msgspec import Struct, field
from msgspec.structs import replace

from ..coach import advise
from ..coach.advice import CoachMode
from ..coach.reasons import reason_for
from ..coach.verdicts import CoachScore, Grade, Verdict, judge
from ..engine import CasinoTable, ClassicTable, Move, new_key
from ..engine.cards import Card
from ..engine.events import Event

AnyTable = ClassicTable | CasinoTable
TABLE_TYPES: dict[str, type[AnyTable]] = {
    table.rules_type.name: table for table in (ClassicTable, CasinoTable)
}


def _new_token() -> str:
    return secrets.token_urlsafe(12)


class Game(Struct, frozen=True):
    """Immutable, like its table: each action returns the game after it."""

    table: AnyTable
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    started: datetime | None = field(default_factory=lambda: datetime.now(UTC))
    """None for a game from format 1, which kept no date."""
    token: str = field(default_factory=_new_token)
    """Replaced on every change, so that a form can be used once. Forms send it as `turn`."""
    old_events: int = 0
    """How many of the round's events came before the news."""
    news_was_shown: bool = False
    coach: CoachMode = CoachMode.OFF
    verdicts: tuple[Verdict, ...] = ()
    """On this round's moves."""
    judged_last_move: bool = False
    last_reason: str = ""
    """For the latest verdict. It rests on the unseen cards as they were, so it is kept."""
    coach_scores: dict[int, CoachScore] = {}
    """By player's id."""
    typed_bets: dict[int, str] = {}
    """What stood in the bet fields when another button was pressed, by player's id."""

    @property
    def news(self) -> tuple[Event, ...]:
        """What the latest action made happen."""
        return self.table.round.events[self.old_events :]

    def play(self, move: Move) -> Self:
        game = self._moved_on(self.table.play(move))
        if self.coach is CoachMode.OFF:
            return game
        view = self.table.view()
        advice = advise(view)
        verdict = judge(view, advice, move)
        right_move = verdict.best if verdict.grade is Grade.MISTAKE else move
        return replace(game._judged(verdict), last_reason=reason_for(right_move, view, advice))

    def deal(self, bets: Sequence[int | None] = ()) -> Self:
        return replace(self._swept(self.table.deal(new_key(), bets)), typed_bets={})

    def rebuy(self, seat: int) -> Self:
        return self._moved_on(self.table.rebuy(seat))

    def retire_shoe(self) -> Self:
        return self._moved_on(self.table.retire_shoe())

    def rename(self, seat: int, name: str) -> Self:
        return self._moved_on(self.table.rename(seat, name))

    def join(self, name: str) -> Self:
        return self._swept(self.table.join(name))

    def leave(self, seat: int) -> Self:
        return self._swept(self.table.leave(seat))

    def rematch(self, stacked: Sequence[Card]) -> "Game":
        return Game(self.table.rematch(new_key(), stacked), coach=self.coach)

    def with_coach(self, mode: CoachMode) -> Self:
        return self.renewed(coach=mode)

    def remembering(self, typed_bets: dict[int, str]) -> Self:
        return replace(self, typed_bets=self.typed_bets | typed_bets)

    def renewed(self, **changes: Any) -> Self:
        """The game with a new token, though nothing has happened on the table."""
        return replace(self, token=_new_token(), news_was_shown=True, **changes)

    def _moved_on(self, table: AnyTable) -> Self:
        return replace(
            self,
            table=table,
            token=_new_token(),
            old_events=len(self.table.round.events),
            news_was_shown=False,
            judged_last_move=False,
        )

    def _swept(self, table: AnyTable) -> Self:
        """Moved on to a table from which the last round has gone."""
        return replace(self._moved_on(table), old_events=0, verdicts=())

    def _judged(self, verdict: Verdict) -> Self:
        player = self.table.round.players[verdict.seat]
        score = self.coach_scores.get(player, CoachScore()).after(verdict)
        return replace(
            self,
            verdicts=(*self.verdicts, verdict),
            judged_last_move=True,
            coach_scores=self.coach_scores | {player: score},
        )
