"""Gathers what the set-up page shows. It is the first page too."""

from flask import render_template

from .. import current
from ..notices import current_notice
from . import draft
from .forms import SetupForm
from .page import SetupPage


def render_setup(form: SetupForm | None = None, news: str | None = None) -> str:
    running = current.stored().state.running
    if form is None:
        form = draft.kept() or (SetupForm.like(running) if running else SetupForm())
    page = setup_page(form)
    return render_template("setup/form.html", page=page, notice=current_notice() or news)


def setup_page(form: SetupForm) -> SetupPage:
    stored = current.stored()
    put_away = len(stored.saved_games().last_played) - bool(stored.state.running)
    return SetupPage(form, stored.state, put_away, current.is_guest())
