"""What the coach adds to the table's page."""

from collections.abc import Sequence

from ...coach import advise
from ...coach.advice import CoachMode
from ...coach.counting import Count, hi_lo
from ...coach.reasons import reason_for
from ...engine.hands import DEALER_STAYS_ON, TWENTY_ONE
from ...engine.view import AnyView
from ...game.game import Game
from ...narration.coach import wording_for
from ...narration.reasons import reason_in_words


class Coaching:
    def __init__(self, game: Game, view: AnyView, names: Sequence[str]) -> None:
        self._view, self._names = view, names
        self.table_mode = game.coach
        self.modes = modes = [game.coach_at(seat) for seat in range(len(view.players))]
        self.shared_mode = modes[0] if len(set(modes)) == 1 else None
        self.wording = wording_for(view.rules)
        turn, verdict = view.round.turn, game.latest_verdict
        self.advice = advise(view) if turn and modes[turn.seat] is CoachMode.BEFORE else None
        self.verdict = verdict if verdict and modes[verdict.seat] is CoachMode.AFTER else None
        self.count = None
        if self.shared_mode is not CoachMode.OFF and view.rules.penetration:
            self.count = Count(0, 0) if view.shoe.finished else hi_lo(view.shoe.unseen)
        self.scores = [
            (player.name, game.coach_scores[player.id])
            for player, mode in zip(view.players, modes, strict=True)
            if player.id in game.coach_scores and mode is not CoachMode.OFF
        ]

    @property
    def hint_reason(self) -> str:
        advice = self.advice
        return (
            reason_in_words(reason_for(advice.best, self._view, advice), self._names)
            if advice
            else ""
        )

    @property
    def verdict_reason(self) -> str:
        reason = self.verdict.reason if self.verdict else None
        return reason_in_words(reason, self._names) if reason else ""

    @property
    def dealer_odds(self) -> list[tuple[int | None, float]]:
        """Each total that the dealer can end on, then None for a bust."""
        endings = (*range(DEALER_STAYS_ON, TWENTY_ONE + 1), None)
        odds = map(self.advice.hedged, self.advice.dealer_odds) if self.advice else ()
        return list(zip(endings, odds, strict=True))
