"""The set-up page."""

from dataclasses import dataclass, field
from typing import Any

from flask import render_template

from ...engine.names import MAX_NAME_LENGTH
from ...game.game import TABLE_TYPES, Game
from .. import current
from ..games.page import Listed, next_to_go
from . import draft
from .forms import SetupForm


def _standard_rules() -> dict[str, Any]:
    return {name: table.rules_type() for name, table in TABLE_TYPES.items()}


@dataclass(frozen=True)
class SetupPage:
    form: SetupForm
    running: Game | None
    next_to_go: Listed | None
    standard: dict[str, Any] = field(default_factory=_standard_rules)
    """Each rule set with its default options."""
    longest_name: int = MAX_NAME_LENGTH

    @property
    def token(self) -> str:
        """Never empty, so that a first page left open during another tab's game is stale."""
        return self.running.token if self.running else "none"


def render_setup(form: SetupForm | None = None) -> str:
    running = current.game()
    if form is None:
        form = draft.kept() or (SetupForm.like(running) if running else SetupForm())
    return render_template("setup/form.html", page=SetupPage(form, running, next_to_go()))
