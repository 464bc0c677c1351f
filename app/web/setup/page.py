"""The set-up page."""

from dataclasses import dataclass, field
from typing import Any

from flask import render_template

from ...game.game import TABLE_TYPES, Game
from .. import current
from .forms import SetupForm


def _standard_rules() -> dict[str, Any]:
    return {name: table.rules_type() for name, table in TABLE_TYPES.items()}


@dataclass(frozen=True)
class SetupPage:
    form: SetupForm
    running: Game | None
    standard: dict[str, Any] = field(default_factory=_standard_rules)
    """Each rule set with its default options."""


def render_setup(form: SetupForm | None = None) -> str:
    running = current.game()
    if form is None:
        form = SetupForm.like(running) if running else SetupForm()
    return render_template("setup/form.html", page=SetupPage(form, running))
