"""Translates the engine's reasons for refusing a move or a value."""

from collections.abc import Mapping
from typing import Any

from ..engine.casino.chips import CHIP
from ..engine.errors import Fault, Refusal
from .language import _, number
from .numbers import chips_text


def explain(cause: Refusal | Fault | str, values: Mapping[str, Any] | None = None) -> str:
    if isinstance(cause, str):
        return cause
    shown = {name: v if isinstance(v, str) else number(v) for name, v in (values or {}).items()}
    if values and "chips" in values:
        shown["chips"] = chips_text(round(values["chips"] * CHIP))
    return _(cause.value, **shown)
