"""A seat's running totals."""

from collections.abc import Sequence

from msgspec import Struct

from .hands import Hand, Outcome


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
        outcomes = [hand.outcome for hand in hands]
        streak = self.streak + 1 if won_round else 0
        return Score(
            wins=self.wins + outcomes.count(Outcome.WIN) + outcomes.count(Outcome.BLACKJACK),
            ties=self.ties + outcomes.count(Outcome.TIE) + outcomes.count(Outcome.PUSH),
            busts=self.busts + outcomes.count(Outcome.BUST),
            twenty_ones=self.twenty_ones + sum(hand.is_21 for hand in hands),
            streak=streak,
            longest_streak=max(self.longest_streak, streak),
        )
