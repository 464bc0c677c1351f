"""The set-up page. It is the first page too, and the chart's page has a form like it."""

from functools import cached_property

from flask import render_template

from ..engine.names import MAX_NAME_LENGTH, SEATS, computer_name
from ..game.game import TABLE_TYPES
from ..narration.names import name_in_words
from . import drafts
from .browser import browser
from .notices import current_notice
from .setup import SetupForm


class SetupPage:
    longest_name = MAX_NAME_LENGTH

    def __init__(self, form: SetupForm) -> None:
        state = browser.own.state
        self.form = form
        self.running = running = state.running
        self.is_guest = browser.is_guest
        self.has_guests = state.has_guests
        self.guests_names = state.guests_in(running)
        self.standard = {name: table.rules_type() for name, table in TABLE_TYPES.items()}
        """Each rule set with its default options."""
        # Never empty, so that a first page left open during another tab's game is stale.
        self.form_token = running.form_token if running else "none"
        self.shared_game = running.id if running and state.invitation else None
        self.computers_names = [name_in_words(computer_name(n)) for n in range(SEATS[-1])]

    # These read the store, which the course's forms have no need of.
    @property
    def has_learners(self) -> bool:
        return bool(browser.own.learners().names)

    @cached_property
    def put_away(self) -> int:
        return len(browser.own.saved_games().last_played) - bool(self.running)


def render_setup(form: SetupForm | None = None, news: str | None = None) -> str:
    running, invitation = browser.own.state.running, browser.own.state.invitation
    waiting, computers = (invitation.waiting, invitation.computers) if invitation else ({}, ())
    if form is None:
        form = drafts.kept_setup() or (
            SetupForm.like(running, waiting) if running else SetupForm.seating(waiting, computers)
        )
    return render_template("games/new.html", page=SetupPage(form), notice=current_notice() or news)
