"""Saving a browser's session while other requests save it too."""

from datetime import timedelta

import pytest

from hotseat_blackjack.game.state import Update
from hotseat_blackjack.store.repository import Repository


@pytest.fixture
def repository(make_app):
    return Repository(make_app().session_interface.store, lambda: timedelta(days=1))


def unchanged(stored):
    return Update(stored.state)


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
