"""Who is learning in this browser, and the record that the table and the drills keep of them."""

from collections.abc import Callable
from contextlib import suppress

from flask import g
from werkzeug.datastructures import MultiDict

from ..engine import CasinoTable
from ..engine.names import as_read
from ..game.game import Game
from ..game.practice import Learner
from ..game.progress import Progress
from ..game.shelf import Update
from ..store.format import NewerFormatError, UnreadableError
from ..store.repository import Snapshot
from . import current, notices, rates
from .learner_choice import Choice, LearnerForm


def chosen(query: MultiDict[str, str]) -> Choice:
    form, member, progress = LearnerForm(query), current.member(), _progress(current.snapshot())
    people = member.game.table.people if member else ()
    form.known_names = (*(e.name for e in progress.learners), *(p.name for p in people))
    is_valid = form.validate()
    seated = [member.game.table.names[seat] for seat in member.seats] if member else []
    name = form.name.data or next((p.name for p in people if p.id + 1 == form.player.data), None)
    learner = progress.of(name) if name else progress.likeliest(seated)
    everyone = {
        as_read(each.name): each for each in (*progress.learners, *map(progress.of, seated))
    }
    others = [each.name for name, each in everyone.items() if name != as_read(learner.name)]
    return Choice(learner, others, None if is_valid else form)


def latest() -> Learner | None:
    """Whoever answered last, if anybody has."""
    everyone = _progress(current.snapshot()).learners
    return next((each for each in everyone if each.answered or each.counting.latest), None)


def save(choice: Choice, step: Callable[[Learner], Learner]) -> None:
    """A drill's answer. `step` may be asked again, and raises ConflictError if it is stale."""
    current.require_session()

    def on_the_latest(snapshot: Snapshot) -> Update:
        progress = _progress(snapshot)
        learner = step(progress.of(choice.learner.name))
        if snapshot.raw is None:
            rates.count_new_table()
        return Update(snapshot.shelf, progress=progress.after_drill(learner))

    current.commit(on_the_latest)


def note_move(before: Game) -> None:
    """The one just made, if the coach judged it at a table that has a chart to learn."""
    table, after = before.table, current.game()
    if isinstance(table, CasinoTable) and after and len(after.verdicts) > len(before.verdicts):
        follow_the_table(lambda progress: progress.after_move(table, after.verdicts[-1]))


def follow_the_table(step: Callable[[Progress], Progress]) -> None:
    """Saves only if the record changes. One that cannot be read must not hold up a game."""
    with suppress(UnreadableError):
        if step(progress := current.snapshot().progress()) != progress:
            current.commit(lambda latest: Update(latest.shelf, progress=step(latest.progress())))


def _progress(snapshot: Snapshot) -> Progress:
    try:
        return snapshot.progress()
    except NewerFormatError:
        raise
    except UnreadableError:
        g.notice = notices.NO_PROGRESS
        return Progress()
