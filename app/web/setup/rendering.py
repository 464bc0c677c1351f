"""Gathers what the set-up page shows. It is the first page too."""

from flask import render_template

from .. import current
from ..games.page import oldest_to_forget
from . import draft
from .forms import SetupForm
from .page import SetupPage


def render_setup(form: SetupForm | None = None) -> str:
    running = current.game()
    if form is None:
        form = draft.kept() or (SetupForm.like(running) if running else SetupForm())
    snapshot = current.snapshot()
    page = SetupPage(form, running, len(snapshot.shelf.kept), oldest_to_forget(snapshot))
    return render_template("setup/form.html", page=page)
