"""All who learn in one browser. A person is their name, whatever its case or spaces."""

from collections.abc import Mapping, Sequence
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from ..coach.verdicts import Verdict
from ..engine import CasinoTable
from ..engine.names import as_read, default_name
from .game import Game
from .practice import Learner, Miss

MOST_LEARNERS = 100


class Progress(Struct, frozen=True):
    learners: tuple[Learner, ...] = ()
    """Whoever practised last comes first."""
    taken_over: frozenset[str] = frozenset()
    """The games whose own lists of mistakes, from before format 3, are in here."""

    def of(self, name: str) -> Learner:
        return self._find(name) or Learner(name)

    def likeliest(self, seated: Sequence[str]) -> Learner:
        """Who is practising, if nobody says: the last who did, by preference one at the table."""
        here = set(map(as_read, seated))
        known = sorted(self.learners, key=lambda each: as_read(each.name) not in here)
        return known[0] if known else Learner(seated[0] if seated else default_name(0))

    def after_drill(self, learner: Learner) -> Self:
        known = self._find(learner.name)
        others = (each for each in self.learners if each is not known)
        return replace(self, learners=(learner, *others)[:MOST_LEARNERS])

    def after_move(self, table: CasinoTable, verdict: Verdict) -> Self:
        """`table` is as it was before the move."""
        return self._with(self.of(table.names[verdict.seat]).after_table(table.view(), verdict))

    def renaming(self, names: Mapping[str, str]) -> Self:
        """A record follows its person to a new name, unless that name has one of its own."""
        free = {
            as_read(old): new
            for old, new in names.items()
            if self._find(new) in (None, self._find(old))
        }
        renamed = (replace(e, name=free.get(as_read(e.name), e.name)) for e in self.learners)
        return replace(self, learners=tuple(renamed))

    def with_old_mistakes(self, game: Game | None) -> Self:
        if game is None or not game.has_old_mistakes or game.id in self.taken_over:
            return self
        progress = replace(self, taken_over=self.taken_over | {game.id})
        for player, score in game.coach_scores.items():
            learner = progress.of(game.table.people[player].name)
            old = [Miss(spot, count=m.count, cost=m.cost) for spot, m in score.mistakes.items()]
            others = (
                miss for miss in learner.misses if miss.decision or miss.spot not in score.mistakes
            )
            progress = progress._with(replace(learner, misses=(*others, *old)))
        return progress

    def _with(self, learner: Learner) -> Self:
        """The order stays, so that a friend's mistake does not change who is practising."""
        known = self._find(learner.name)
        if known is None:
            learners = (*self.learners[: MOST_LEARNERS - 1], learner)
            return replace(self, learners=learners) if learner.misses else self
        return replace(self, learners=tuple(learner if e is known else e for e in self.learners))

    def _find(self, name: str) -> Learner | None:
        return next((each for each in self.learners if as_read(each.name) == as_read(name)), None)
