"""Drills on the chart: which hand comes next, and how a learner is getting on."""

import secrets
from collections.abc import Collection, Sequence
from enum import StrEnum
from random import Random
from typing import Self

from msgspec import Struct, field
from msgspec.structs import replace

from ..coach import advise
from ..coach.chart import (
    ALL_ROWS,
    ROWS,
    UP_CARDS,
    Spot,
    chart_move,
    first_decision,
    hands_in,
    spot_of,
)
from ..coach.reasons import Reason, reason_for
from ..coach.verdicts import Grade, judge
from ..engine import CasinoRules, Move
from ..engine.cards import SUITS, Card
from ..engine.casino import CasinoView

_RIGHT_ANSWERS_TO_CLEAR_A_MISS = 2
_SHARE_OF_MISSED_HANDS = 0.35


class Topic(StrEnum):
    ALL = "all"
    HARD = "hard"
    SOFT = "soft"
    PAIR = "pair"
    MISTAKES = "mistakes"


class Answer(Struct, frozen=True):
    spot: str
    cards: tuple[Card, ...]
    up_card: Card
    move: Move
    by_the_chart: Move
    is_right: bool
    reason: Reason


class Progress(Struct, frozen=True):
    seed: int = field(default_factory=lambda: secrets.randbits(32))
    """With `answered` it fixes the next hand, so that looking at it stores nothing."""
    answered: int = 0
    right: int = 0
    streak: int = 0
    best_streak: int = 0
    known: frozenset[str] = frozenset()
    """The spots whose latest answer was right."""
    missed: dict[str, int] = {}
    """For a spot, how many more right answers it takes to clear it."""
    last: Answer | None = None

    def spots_of(self, topic: Topic, table_mistakes: Collection[str]) -> list[str]:
        if topic is Topic.MISTAKES:
            return sorted({*self.missed, *table_mistakes})
        rows = ROWS.get(topic, ALL_ROWS)
        return [str(Spot(row, up_card)) for row in rows for up_card in UP_CARDS]

    def next_hand(self, rules: CasinoRules, spots: Sequence[str]) -> CasinoView:
        chance = Random(f"{self.seed}:{self.answered}")
        fresh = [spot for spot in spots if not (self.last and spot == self.last.spot)] or spots
        missed = [spot for spot in fresh if spot in self.missed]
        is_repeat = chance.random() < _SHARE_OF_MISSED_HANDS
        spot = Spot.named(chance.choice(missed if missed and is_repeat else fresh))
        ranks = (*chance.sample(chance.choice(hands_in(spot.row)), 2), spot.up_card)
        cards = (
            (chance.choice("TJQK") if rank == "T" else rank) + suit
            for rank, suit in zip(ranks, chance.sample(SUITS, 3), strict=True)
        )
        return first_decision(rules, *cards)

    def after(self, view: CasinoView, move: Move) -> Self:
        """As at the table, the chart's move is right, and so is a better one for these cards."""
        advice, charted, spot = advise(view), chart_move(view), str(spot_of(view))
        is_right = judge(view, advice, move).grade is not Grade.MISTAKE
        to_clear = self.missed.get(spot, 0) - 1 if is_right else _RIGHT_ANSWERS_TO_CLEAR_A_MISS
        streak = self.streak + 1 if is_right else 0
        right, wrong = (move, None) if is_right else (charted, move)
        reason = reason_for(right, view, advice, instead_of=wrong)
        return replace(
            self,
            answered=self.answered + 1,
            right=self.right + is_right,
            streak=streak,
            best_streak=max(self.best_streak, streak),
            known=self.known | {spot} if is_right else self.known - {spot},
            missed={name: n for name, n in (self.missed | {spot: to_clear}).items() if n > 0},
            last=Answer(
                spot,
                view.round.seats[0][0].cards,
                view.round.dealer.cards[0],
                move,
                charted,
                is_right,
                reason,
            ),
        )
