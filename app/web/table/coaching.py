"""What the coach adds to the table's page."""

from ...coach import advise
from ...coach.advice import CoachMode
from ...coach.counting import Count, hi_lo
from ...coach.reasons import reason_for
from ...coach.verdicts import Grade
from ...engine.hands import DEALER_STAYS_ON, TWENTY_ONE
from ...engine.view import AnyView
from ...game.game import Game
from ...narration.coach import wording_for
from ...narration.reasons import reason_in_words


class Coaching:
    def __init__(self, game: Game, view: AnyView) -> None:
        hints = game.coach is CoachMode.BEFORE and bool(view.moves)
        self.mode = game.coach
        self.is_on = game.coach is not CoachMode.OFF
        self.wording = wording_for(view.rules)
        self.advice = advise(view) if hints else None
        self.verdict = game.latest_verdict if game.coach is CoachMode.AFTER else None
        reason = reason_for(self.advice.best, view, self.advice) if self.advice else None
        if self.verdict and self.verdict.grade is not Grade.CHART:  # which gives its own
            reason = self.verdict.reason
        self.reason = reason_in_words(reason, view.names) if reason else ""
        self.count = None
        if self.is_on and view.rules.penetration:
            self.count = Count(0, 0) if view.shoe.finished else hi_lo(view.shoe.unseen)
        self.scores = [
            (player.name, game.coach_scores[player.id])
            for player in view.players
            if player.id in game.coach_scores
        ]

    @property
    def dealer_odds(self) -> list[tuple[str, float]]:
        endings = (*map(str, range(DEALER_STAYS_ON, TWENTY_ONE + 1)), "Bust")
        odds = map(self.advice.hedged, self.advice.dealer_odds) if self.advice else ()
        return list(zip(endings, odds, strict=True))
