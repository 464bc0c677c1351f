"""Who is learning in this browser, and the record that the table and the drills keep of them."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace
from werkzeug.datastructures import MultiDict
from wtforms import Field

from ..engine import CasinoTable
from ..engine.names import as_read, known_or_new_name
from ..game.game import Game
from ..game.state import Update
from ..learning.practice import Learner
from ..learning.progress import ProgressUpdate, TooManyLearnersError
from ..store.format import NewerFormatError, UnreadableError
from ..store.stored_session import StoredSession
from . import limits, notices
from .browser import browser
from .forms import TypedField, TypedForm, engine_errors


class LearnerForm(TypedForm):
    name = TypedField(default="")
    known_names: tuple[str, ...] = ()
    """The names that have a record or a seat. Set this before validating."""

    def validate_name(self, field: Field) -> None:
        typed, field.data = field.data, ""
        with engine_errors():
            field.data = typed and known_or_new_name(typed, self.known_names)


class Choice(NamedTuple):
    learner: Learner
    others: list[str]
    """The other names that have a record or a seat."""
    refused: LearnerForm | None
    has_record: bool

    @property
    def query(self) -> dict[str, str]:
        return {"name": self.learner.name}


def chosen(query: MultiDict[str, str]) -> Choice:
    form, participant, known = LearnerForm(query), browser.participant, browser.own.learners()
    people = participant.game.table.people if participant else ()
    form.known_names = (*known.names.values(), *(person.name for person in people))
    is_valid = form.validate()
    seated = (
        [participant.game.table.names[seat] for seat in participant.seats] if participant else []
    )
    learner = _to_show(form.name.data or known.likeliest(seated))
    everyone = {as_read(each): each for each in (*known.names.values(), *seated)}
    others = [each for read, each in everyone.items() if read != as_read(learner.name)]
    has_record = known.id_of(learner.name) is not None
    return Choice(learner, others, None if is_valid else form, has_record)


def latest() -> Learner | None:
    """Return whoever answered a drill last, if anyone has."""
    name = next(iter(browser.own.learners().names.values()), None)
    learner = _to_show(name) if name else None
    return learner if learner and (learner.last_rules or learner.answered) else None


def save(choice: Choice, step: Callable[[Learner], Learner]) -> None:
    """Save a drill's answer. `step` may run again, and raises ConflictError if it is stale."""
    browser.protect_newer_session()

    def on_the_latest(stored: StoredSession) -> Update:
        try:
            learner = _record_of(choice.learner.name, stored)
        except NewerFormatError:
            raise
        except UnreadableError:
            learner = Learner(choice.learner.name)
        progress = stored.learners().after_drill(step(learner))
        if stored.raw is None:
            limits.count_new_table()
        return Update(stored.state, progress=progress)

    browser.change_own(on_the_latest)


def forget(name: str) -> None:
    browser.protect_newer_session()

    def without_them(stored: StoredSession) -> ProgressUpdate | None:
        known = stored.learners()
        return known.forget(found) if (found := known.id_of(name)) else None

    _commit_if_any(without_them)


def note_move(before: Game) -> None:
    """Note the move just made, if the coach judged it at a table that has a chart to learn."""
    table, after = before.table, browser.game
    if not (isinstance(table, CasinoTable) and after) or after.verdicts == before.verdicts:
        return
    verdict, view = after.verdicts[-1], table.view()

    def noted(stored: StoredSession) -> ProgressUpdate | None:
        learner = _record_of(table.names[verdict.seat], stored)
        changed = learner.after_table(view, verdict)
        return stored.learners().after_move(changed) if changed != learner else None

    # A record that cannot be read or kept must not hold up a game.
    with suppress(UnreadableError, TooManyLearnersError):
        _commit_if_any(noted)


def note_renaming(names: Mapping[str, str]) -> None:
    """Move each record to its person's new name, unless that name has one of its own."""

    def renamed(stored: StoredSession) -> ProgressUpdate | None:
        known = stored.learners()
        records = {
            id: replace(stored.learner(id), name=new)
            for old, new in names.items()
            if (id := known.id_of(old)) and known.id_of(new) in (None, id)
        }
        return known.rename(records) if records else None

    with suppress(UnreadableError):
        _commit_if_any(renamed)


def _commit_if_any(step: Callable[[StoredSession], ProgressUpdate | None]) -> None:
    if step(browser.own):
        browser.change_own(lambda stored: Update(stored.state, progress=step(stored)))


def _record_of(name: str, stored: StoredSession) -> Learner:
    """Return a fresh record for a name that has none. Raises UnreadableError."""
    learner_id = stored.learners().id_of(name)
    return stored.learner(learner_id) if learner_id else Learner(name)


def _to_show(name: str) -> Learner:
    try:
        return _record_of(name, browser.own)
    except UnreadableError as error:
        is_newer = isinstance(error, NewerFormatError)
        browser.notice = notices.NEWER_PROGRESS if is_newer else notices.NO_PROGRESS
        return Learner(name)
