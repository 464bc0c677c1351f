"""The set-up page."""

from dataclasses import dataclass, field
from typing import Any

from ...engine.names import MAX_NAME_LENGTH
from ...game.game import TABLE_TYPES
from ...game.state import BrowserState
from .forms import SetupForm


def _standard_rules() -> dict[str, Any]:
    return {name: table.rules_type() for name, table in TABLE_TYPES.items()}


@dataclass(frozen=True)
class SetupPage:
    form: SetupForm
    state: BrowserState
    put_away: int
    """How many games there are besides the running one."""
    is_guest: bool
    standard: dict[str, Any] = field(default_factory=_standard_rules)
    """Each rule set with its default options."""
    longest_name: int = MAX_NAME_LENGTH

    @property
    def token(self) -> str:
        """Never empty, so that a first page left open during another tab's game is stale."""
        return self.state.running.form_token if self.state.running else "none"
