"""How one person is getting on with the chart, in the drills and at the table."""

import secrets
from collections.abc import Sequence
from enum import StrEnum
from itertools import groupby
from random import Random
from typing import Self

from msgspec import Struct, field
from msgspec.structs import replace

from ..coach import advise, by_the_chart
from ..coach.chart import first_decision
from ..coach.decisions import Decision, charted_move
from ..coach.reasons import Reason, reason_for
from ..coach.spots import ALL_ROWS, ROWS, UP_CARDS, Spot, cards_for, spot_of
from ..coach.verdicts import Grade, Verdict, judge
from ..engine import CasinoRules, Move
from ..engine.cards import Card
from ..engine.casino import CasinoView
from .count_progress import CountProgress

INSURANCE = "insurance"
"""Stands in for a spot's name, since insurance is not on the chart."""
_RIGHT_ANSWERS_TO_CLEAR_A_MISS = 2
_SHARE_OF_MISSED_HANDS = 0.35


class Topic(StrEnum):
    ALL = "all"
    HARD = "hard"
    SOFT = "soft"
    PAIR = "pair"
    MISTAKES = "mistakes"

    @property
    def spots(self) -> list[str]:
        return [str(Spot(row, up)) for row in ROWS.get(self, ALL_ROWS) for up in UP_CARDS]


class Answer(Struct, frozen=True):
    spot: str
    cards: tuple[Card, ...]
    up_card: Card
    move: Move
    by_the_chart: Move
    is_right: bool
    reason: Reason


class Miss(Struct, frozen=True):
    """Mistakes with the same spot and the same right move."""

    spot: str
    right_move: Move | None = None
    decision: Decision | None = None
    """The latest decision that was missed, if it is known."""
    to_clear: int = _RIGHT_ANSWERS_TO_CLEAR_A_MISS
    count: int = 1
    cost: float = 0.0
    """In chips, of those made at a table."""


class Learnt(Struct, frozen=True):
    """The spots that a person knows under one set of rules."""

    rules: CasinoRules
    up_cards: dict[str, str]
    """The known up-cards for each row. This takes a fifth of the space of the spots' names."""

    @classmethod
    def of(cls, rules: CasinoRules, known: frozenset[str]) -> Self:
        rows = groupby(sorted(map(Spot.named, known)), key=lambda spot: spot.row)
        return cls(rules, {row: "".join(s.up_card for s in spots) for row, spots in rows})

    @property
    def known(self) -> frozenset[str]:
        return frozenset(str(Spot(row, up)) for row, ups in self.up_cards.items() for up in ups)


class Learner(Struct, frozen=True):
    name: str
    seed: int = field(default_factory=lambda: secrets.randbits(32))
    """With `answered` it fixes the next hand, so that looking at it stores nothing."""
    answered: int = 0
    right: int = 0
    streak: int = 0
    best_streak: int = 0
    rules: CasinoRules = CasinoRules()
    """The rules that `known` is for, as `as_charted` gives them."""
    known: frozenset[str] = frozenset()
    """The spots answered rightly in a drill, and not missed under these rules since."""
    misses: tuple[Miss, ...] = ()
    last: Answer | None = None
    counting: CountProgress = field(default_factory=CountProgress)
    elsewhere: tuple[Learnt, ...] = ()
    """What is known under other rules: at most one entry for each of the 768 charts."""
    last_rules: CasinoRules | None = None
    """The rules that were chosen for the last answer in any drill, if they are known."""

    def under(self, rules: CasinoRules) -> Self:
        """Switch the record to other rules.

        Under new ones, a spot stays known if its answer is the same. Working that out may take
        seconds.
        """
        if rules == self.rules:
            return self
        kept = {each.rules: each for each in self.elsewhere}
        known = kept.pop(rules).known if rules in kept else self._carried_over_to(rules)
        if self.answered:
            kept[self.rules] = Learnt.of(self.rules, self.known)
        return replace(self, rules=rules, known=known, elsewhere=tuple(kept.values()))

    def is_new_to(self, rules: CasinoRules) -> bool:
        return rules != self.rules and all(each.rules != rules for each in self.elsewhere)

    def next_hand(self, topic: Topic) -> CasinoView | None:
        """Return the next hand to ask, or None if the topic is mistakes and there are none."""
        chance, spots = Random(f"{self.seed}:{self.answered}"), topic.spots
        if topic is Topic.MISTAKES:
            others = [miss for miss in self.misses if not self._was_just_asked(miss.spot)]
            return (
                self._again(chance.choice(others or self.misses), chance) if self.misses else None
            )
        fresh = [spot for spot in spots if not self._was_just_asked(spot)]
        missed = [
            miss
            for miss in self.misses
            if miss.spot in fresh and (miss.decision is None or miss.decision.rules == self.rules)
        ]
        if chance.random() < _SHARE_OF_MISSED_HANDS and missed:
            return self._again(chance.choice(missed), chance)
        return self._dealt(chance.choice(fresh), chance)

    def hand_with(self, cards: Sequence[Card], topic: Topic) -> CasinoView | None:
        """Find the hand that an answer is about, from the player's cards and then the dealer's."""
        asked = self.next_hand(topic)
        if asked and Decision.of(asked).shown == tuple(cards):
            return asked
        missed = (miss.decision for miss in self.misses if miss.decision)
        again = next((each for each in missed if each.shown == tuple(cards)), None)
        if again and (topic is Topic.MISTAKES or len(cards) > 3):
            return again.view()
        return first_decision(self.rules, *cards) if len(cards) == 3 else None

    def after(self, view: CasinoView, move: Move) -> Self:
        """Record an answer. The chart's move is right, and so is a better one for these cards."""
        advice, charted, decision = advise(view), by_the_chart(view), Decision.of(view)
        is_right = judge(view, advice, move).grade is not Grade.MISTAKE
        learner = self._noting(view, is_right)
        spot, streak = _spot_of(view), self.streak + 1 if is_right else 0
        is_on_the_chart = (
            spot != INSURANCE and charted_move(self.rules, Spot.named(spot)) is charted
        )
        right, wrong = (move, None) if is_right else (charted, move)
        reason = reason_for(right, view, advice, instead_of=wrong)
        return replace(
            learner,
            answered=self.answered + 1,
            right=self.right + is_right,
            streak=streak,
            best_streak=max(self.best_streak, streak),
            known=learner.known | {spot} if is_right and is_on_the_chart else learner.known,
            last=Answer(spot, decision.cards, decision.up_card, move, charted, is_right, reason),
        )

    def after_table(self, view: CasinoView, verdict: Verdict) -> Self:
        return self._noting(view, verdict.grade is not Grade.MISTAKE, verdict.cost)

    def _noting(self, view: CasinoView, is_right: bool, cost: float = 0.0) -> Self:
        spot, charted = _spot_of(view), by_the_chart(view)
        alike = [m for m in self.misses if m.spot == spot and m.right_move in (charted, None)]
        if is_right:
            eased = (replace(m, to_clear=m.to_clear - 1) if m in alike else m for m in self.misses)
            return replace(self, misses=tuple(miss for miss in eased if miss.to_clear))
        count, cost = sum(m.count for m in alike) + 1, sum(m.cost for m in alike) + cost
        decision = Decision.of(view)
        miss = Miss(spot, charted, decision, count=count, cost=cost)
        others = (each for each in self.misses if each not in alike)
        return replace(self._unlearning(spot, decision.rules), misses=(*others, miss))

    def _unlearning(self, spot: str, rules: CasinoRules) -> Self:
        if rules == self.rules:
            return replace(self, known=self.known - {spot})
        elsewhere = (
            Learnt.of(rules, each.known - {spot}) if each.rules == rules else each
            for each in self.elsewhere
        )
        return replace(self, elsewhere=tuple(elsewhere))

    def _carried_over_to(self, rules: CasinoRules) -> frozenset[str]:
        missed = {m.spot for m in self.misses if m.decision and m.decision.rules == rules}
        spots = map(Spot.named, self.known - missed)
        same = (s for s in spots if charted_move(rules, s) is charted_move(self.rules, s))
        return frozenset(map(str, same))

    def _was_just_asked(self, spot: str) -> bool:
        return self.last is not None and self.last.spot == spot

    def _again(self, miss: Miss, chance: Random) -> CasinoView:
        return miss.decision.view() if miss.decision else self._dealt(miss.spot, chance)

    def _dealt(self, spot_name: str, chance: Random) -> CasinoView:
        return first_decision(self.rules, *cards_for(Spot.named(spot_name), chance))


def _spot_of(view: CasinoView) -> str:
    return str(spot_of(view) or INSURANCE)
