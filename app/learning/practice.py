"""How one person is getting on with the chart, in the drills and at the table."""

import secrets
from itertools import groupby
from random import Random
from typing import Self

from msgspec import Struct, field
from msgspec.structs import replace

from ..coach import advise, by_the_chart
from ..coach.chart import first_decision
from ..coach.decisions import Decision, charted_move
from ..coach.reasons import Reason, reason_for
from ..coach.spots import Spot, cards_for, spot_of
from ..coach.verdicts import Grade, Verdict, judge
from ..engine import CasinoRules, Move
from ..engine.cards import Card
from ..engine.casino import CasinoView
from .count_progress import CountProgress
from .lessons import LESSONS, Topic

INSURANCE = "insurance"
"""Stands in for a spot's name, since insurance is not on the chart."""
SET_LENGTH = 20
_RIGHT_ANSWERS_TO_CLEAR_A_MISS = 2


class PracticeSet(Struct, frozen=True):
    """A run of hands on one topic. Correcting a wrong answer does not change its score."""

    topic: Topic = Topic.ALL
    answered: int = 0
    right: int = 0
    cost: float = 0.0
    """What its mistakes gave up on average, in bets."""
    is_over: bool = False

    def after(self, is_right: bool, cost: float) -> Self:
        """Score an answer, unless the set is full and only awaits a correction."""
        if self.answered >= SET_LENGTH:
            return self
        return replace(
            self,
            answered=self.answered + 1,
            right=self.right + is_right,
            cost=self.cost + (0 if is_right else cost),
        )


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

    def dealt_again(self, rules: CasinoRules, chance: Random) -> CasinoView:
        """Deal the decision again, or if it is not known, one at its spot under `rules`."""
        if self.decision:
            return self.decision.view()
        return first_decision(rules, *cards_for(Spot.named(self.spot), chance))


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
    has_played_first_lesson: bool = False
    current_set: PracticeSet = PracticeSet()
    best_scores: dict[Topic, int] = {}
    """For each lesson, the most right answers in a finished set."""
    corrections: int = 0
    """How many times a hand that was missed has been answered again on the spot."""

    @property
    def form_token(self) -> str:
        return str(self.answered + self.corrections)

    @property
    def hand_to_correct(self) -> CasinoView | None:
        """Return the hand that was just missed. It stays until its right move is made."""
        last = self.last
        if last is None or last.is_right:
            return None
        misses = (miss for miss in reversed(self.misses) if miss.spot == last.spot)
        miss = next(misses, None)  # unless play at a table has cleared it
        return miss.dealt_again(self.rules, Random(self.seed)) if miss else None

    def has_done(self, lesson: Topic) -> bool:
        return lesson in self.best_scores or self.known.issuperset(lesson.spots)

    def practising(self, topic: Topic) -> Self:
        """Go on with the set on this topic, or else begin one."""
        if self.current_set.topic is topic and not self.current_set.is_over:
            return self
        return replace(self, current_set=PracticeSet(topic), last=None)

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
        switched = replace(self, rules=rules, known=known, elsewhere=tuple(kept.values()))
        return replace(switched, current_set=PracticeSet(), last=None)

    def is_new_to(self, rules: CasinoRules) -> bool:
        return rules != self.rules and all(each.rules != rules for each in self.elsewhere)

    def after(self, view: CasinoView, move: Move) -> Self:
        """Record an answer. The chart's move is right, and so is a better one for these cards."""
        advice, charted, decision = advise(view), by_the_chart(view), Decision.of(view)
        verdict = judge(view, advice, move)
        is_right = verdict.grade is not Grade.MISTAKE
        right, wrong = (move, None) if is_right else (charted, move)
        reason = reason_for(right, view, advice, instead_of=wrong)
        answer = Answer(
            _spot_of(view), decision.cards, decision.up_card, move, charted, is_right, reason
        )
        missed = self.hand_to_correct
        if missed and Decision.of(missed) == decision:
            learner = replace(self, corrections=self.corrections + 1)
        else:
            learner = self._noting(view, is_right)._scoring(answer, verdict.cost)
        learner = replace(learner, last=answer)
        return learner._with_set_ended_if_due() if is_right else learner

    def after_table(self, view: CasinoView, verdict: Verdict) -> Self:
        return self._noting(view, verdict.grade is not Grade.MISTAKE, verdict.cost)

    def _scoring(self, answer: Answer, cost: float) -> Self:
        spot, is_right = answer.spot, answer.is_right
        streak = self.streak + 1 if is_right else 0
        is_on_the_chart = (
            spot != INSURANCE and charted_move(self.rules, Spot.named(spot)) is answer.by_the_chart
        )
        return replace(
            self,
            answered=self.answered + 1,
            right=self.right + is_right,
            streak=streak,
            best_streak=max(self.best_streak, streak),
            known=self.known | {spot} if is_right and is_on_the_chart else self.known,
            current_set=self.current_set.after(is_right, cost),
        )

    def _with_set_ended_if_due(self) -> Self:
        hands, best = self.current_set, self.best_scores
        if hands.answered < SET_LENGTH and (self.misses or hands.topic is not Topic.MISTAKES):
            return self
        if hands.topic in LESSONS:
            best = best | {hands.topic: max(hands.right, best.get(hands.topic, 0))}
        return replace(self, current_set=replace(hands, is_over=True), best_scores=best)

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


def _spot_of(view: CasinoView) -> str:
    return str(spot_of(view) or INSURANCE)
