"""How a learner is getting on with each step of counting."""

import secrets
import zlib
from enum import StrEnum
from random import Random
from typing import Self

from msgspec import Struct, json
from msgspec.structs import replace

from .count_drills import CountAnswer, DecisionAnswer, DeckAnswer, Question, TrayAnswer


class Step(StrEnum):
    RUNNING = "running"
    TRUE = "true"
    PLAYS = "plays"


def new_seed() -> int:
    return secrets.randbelow(10**9)


class Score(Struct, frozen=True):
    """How one step is going."""

    seed: int | None = None
    """With `answered` it fixes the next question. Until the first answer, the form carries it."""
    answered: int = 0
    right: int = 0
    streak: int = 0
    best_streak: int = 0

    def seeded(self, seed: int) -> Self:
        return replace(self, seed=seed) if self.seed is None else self

    def chance(self) -> Random:
        return Random(f"{self.seed}:{self.answered}")

    def token_for(self, question: Question) -> str:
        """Return a form token that is valid only for this question, until it is answered."""
        return f"{self.answered}-{zlib.crc32(json.encode(question)):x}"

    def after(self, is_right: bool) -> Self:
        streak = self.streak + 1 if is_right else 0
        return replace(
            self,
            answered=self.answered + 1,
            right=self.right + is_right,
            streak=streak,
            best_streak=max(self.best_streak, streak),
        )


class CountProgress(Struct, frozen=True):
    running: Score = Score()
    true: Score = Score()
    plays: Score = Score()
    best_milliseconds: int | None = None
    """The quickest deck that was right at every checkpoint."""
    latest: CountAnswer | None = None

    def score_in(self, step: Step) -> Score:
        score: Score = getattr(self, step)
        return score

    @property
    def steps_to_do(self) -> list[Step]:
        """Return the drills that have had no right answer yet."""
        return [step for step in Step if not self.score_in(step).right]

    def latest_in(self, step: Step) -> CountAnswer | None:
        return self.latest if isinstance(self.latest, _ANSWERS[step]) else None

    def after(self, step: Step, seed: int, answer: CountAnswer) -> Self:
        best = self.best_milliseconds
        if isinstance(answer, DeckAnswer) and answer.is_right and answer.milliseconds:
            best = min(answer.milliseconds, best or answer.milliseconds)
        score = self.score_in(step).seeded(seed).after(answer.is_right)
        return replace(self, best_milliseconds=best, latest=answer, **{step.value: score})


_ANSWERS = {Step.RUNNING: DeckAnswer, Step.TRUE: TrayAnswer, Step.PLAYS: DecisionAnswer}
