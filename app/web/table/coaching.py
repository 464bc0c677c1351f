"""What the coach adds to the table's page."""

from ...coach import advise
from ...coach.advice import CoachMode
from ...coach.counting import hi_lo
from ...coach.wording import wording_for
from ...engine.view import AnyView
from ...game.game import Game


class Coaching:
    def __init__(self, game: Game, view: AnyView) -> None:
        hints = game.coach is CoachMode.BEFORE and bool(view.moves)
        judged = game.coach is CoachMode.AFTER and game.judged_last_move
        self.mode = game.coach
        self.is_on = game.coach is not CoachMode.OFF
        self.wording = wording_for(view.rules)
        self.advice = advise(view) if hints else None
        self.count = hi_lo(view.shoe.unseen) if hints and view.rules.penetration else None
        self.verdict = game.verdicts[-1] if judged else None
        self.scores = [
            (player.name, game.coach_scores[player.id])
            for player in view.players
            if player.id in game.coach_scores
        ]
