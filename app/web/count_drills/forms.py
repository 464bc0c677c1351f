"""Which step is being drilled, and an answer to each."""

from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms import Form
from wtforms.form import BaseForm
from wtforms.validators import DataRequired

from ...learning.count_drills import (
    CountAnswer,
    CountDecision,
    DecisionAnswer,
    Deck,
    DeckAnswer,
    Question,
    Tray,
    TrayAnswer,
)
from ...learning.count_progress import Step
from ...narration.language import N_, _
from ..fields import ChoiceField, SignedNumberField, WholeNumberField, whole_number


class StepForm(Form):
    step = ChoiceField(N_("The step"), {step.value: step for step in Step}, default=Step.RUNNING)


def seed_in(typed: MultiDict[str, str]) -> int:
    """Without the right one the question is another, which the form's token then shows."""
    return whole_number(typed.get("seed", "")) or 0


class _FieldsForm(BaseForm):
    def __init__(self, **fields: Any) -> None:
        super().__init__(fields)


class DeckForm(_FieldsForm):
    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        counts = {f"count{stop + 1}": SignedNumberField() for stop in range(len(deck.stretches))}
        super().__init__(**counts, milliseconds=WholeNumberField(N_("The time"), range(10**9)))
        self.counts = [self[name] for name in counts]

    def answer(self) -> CountAnswer:
        counts = tuple(field.data for field in self.counts)
        return DeckAnswer(self._deck, counts, self["milliseconds"].data or None)


class TrayForm(_FieldsForm):
    def __init__(self, tray: Tray) -> None:
        self._tray = tray
        super().__init__(count=SignedNumberField())

    def answer(self) -> CountAnswer:
        return TrayAnswer(self._tray, self["count"].data)


class DecisionForm(_FieldsForm):
    def __init__(self, decision: CountDecision) -> None:
        self._decision = decision
        moves = {move.value: move for move in decision.moves}
        chosen = DataRequired(_("Choose one of the two moves."))
        super().__init__(move=ChoiceField(N_("The move"), moves, validators=[chosen]))

    def answer(self) -> CountAnswer:
        return DecisionAnswer(self._decision, self["move"].data)


AnswerForm = DeckForm | TrayForm | DecisionForm


def form_for(question: Question, typed: MultiDict[str, str] | None = None) -> AnswerForm:
    form: AnswerForm
    match question:
        case Deck():
            form = DeckForm(question)
        case Tray():
            form = TrayForm(question)
        case CountDecision():
            form = DecisionForm(question)
    form.process(typed)
    return form
