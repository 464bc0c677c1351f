"""A seat's running totals."""

from collections.abc import Sequence

from msgspec import Struct

from .hands import Hand, Outcome

_WINS = (Outcome.WIN, Outcome.BLACKJACK)
_TIES = (Outcome.TIE, Outcome.PUSH)


class Score(Struct, frozen=True, omit_defaults=True):
    """Counts of hands, apart from the streaks, which count rounds won in a row."""

    wins: int = 0
    ties: int = 0
    busts: int = 0
    twenty_ones: int = 0
    streak: int = 0
    longest_streak: int = 0

    def after(self, hands: Sequence[Hand], won_round: bool) -> "Score":
        if not hands:
            return self
        wins, ties, busts, twenty_ones = self.wins, self.ties, self.busts, self.twenty_ones
        for hand in hands:
            wins += hand.outcome in _WINS
            ties += hand.outcome in _TIES
            busts += hand.outcome == Outcome.BUST
            twenty_ones += hand.is_21
        streak = self.streak + 1 if won_round else 0
        return Score(wins, ties, busts, twenty_ones, streak, max(self.longest_streak, streak))
