"""What the counting page shows."""

from itertools import accumulate
from typing import NamedTuple

from ...coach.counting import tag_of
from ...coach.plays import Play, steps_for
from ...engine import CasinoRules
from ...engine.cards import Card
from ...narration.odds import prospects_in_words, row_label, signed_percent

_EACH_RANK = ("2S", "3H", "4C", "5D", "6S", "7H", "8C", "9D", "TS", "JH", "QC", "KD", "AS")
_EXAMPLE = ("5H", "KS", "3C", "8D", "6S", "2D")
_LOWEST_SHOWN = -2


class Counted(NamedTuple):
    card: Card
    running: int


class CountingPage:
    row_label = staticmethod(row_label)
    signed_percent = staticmethod(signed_percent)

    def __init__(self, rules: CasinoRules, plays: tuple[Play, ...]) -> None:
        self.rules = rules
        self.tags = {tag: [c for c in _EACH_RANK if tag_of(c) == tag] for tag in (1, 0, -1)}
        self.example = list(map(Counted, _EXAMPLE, accumulate(map(tag_of, _EXAMPLE))))
        self.plays = plays
        steps = steps_for(rules)
        first_top_bet = max(steps, key=lambda step: (step.bet, -abs(step.true_count)))
        self.steps = [s for s in steps if _LOWEST_SHOWN <= s.true_count <= first_top_bet.true_count]
        self.prospects = prospects_in_words(steps)
