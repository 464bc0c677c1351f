"""A browser's running table, with what the pages keep beside the game itself."""

import secrets

from msgspec import Struct, field
from msgspec.structs import replace

from ..coach.advice import CoachMode, CoachScore, Verdict
from ..engine import CasinoTable, ClassicTable

AnyTable = ClassicTable | CasinoTable


def _new_token() -> str:
    return secrets.token_urlsafe(12)


class Sitting(Struct, frozen=True, omit_defaults=True):
    table: AnyTable
    turn: str = field(default_factory=_new_token)
    """Replaced on every change, so that a form can be used once."""
    old_events: int = 0
    """How many of the round's events came before the news: those of the latest step."""
    news_was_shown: bool = False
    coach: CoachMode = CoachMode.OFF
    verdicts: tuple[Verdict, ...] = ()
    """On this round's moves."""
    judged_last_move: bool = False
    coach_scores: dict[int, CoachScore] = {}

    def moved_on(self, table: AnyTable, verdict: Verdict | None = None) -> "Sitting":
        """The sitting after a change that led to `table`."""
        same_round = table.round.number == self.table.round.number
        verdicts, scores = self.verdicts if same_round else (), self.coach_scores
        if verdict is not None:
            verdicts = (*verdicts, verdict)
            scores = {**scores, verdict.seat: scores.get(verdict.seat, CoachScore()).after(verdict)}
        return Sitting(
            table,
            old_events=len(self.table.round.events) if same_round else 0,
            coach=self.coach,
            verdicts=verdicts,
            judged_last_move=verdict is not None,
            coach_scores=scores,
        )

    def with_coach(self, mode: CoachMode) -> "Sitting":
        return replace(self, turn=_new_token(), coach=mode, news_was_shown=True)
