"""Saving a browser's session while other requests save it too."""

from datetime import timedelta

import pytest

from hotseat_blackjack.game.state import Update
from hotseat_blackjack.store.repository import Repository
from hotseat_blackjack.store.stored_session import ConflictError, StoredSession


@pytest.fixture
def repository(make_app):
    return Repository(make_app().session_interface.store, lambda: timedelta(days=1))


def unchanged(stored):
    return Update(stored.state)


def test_a_session_that_expires_during_a_save_is_not_made_anew(repository):
    sample = repository.update(repository.load("bo"), unchanged)
    read_before_it_expired = StoredSession(repository.store, "ada", sample.raw)
    with pytest.raises(ConflictError):
        repository.update(read_before_it_expired, unchanged)


def test_a_save_that_changes_nothing_in_the_session_still_makes_a_rival_start_again(repository):
    """It may have changed a value beside the session, which the rival has read."""
    before = repository.update(repository.load("ada"), unchanged)
    after = repository.update(before, unchanged)
    seen = []

    def rival(stored):
        seen.append(stored.contents.saves)
        return unchanged(stored)

    repository.update(before, rival)
    assert seen == [before.contents.saves, after.contents.saves]
