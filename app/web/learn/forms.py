"""The forms of the chart and the drills: rules, subjects and answers."""

from typing import Any

from msgspec.structs import asdict
from werkzeug.datastructures import MultiDict
from wtforms import Field, ValidationError

from ...coach.advice import CoachMode
from ...engine import CasinoRules, CasinoTable, Move, parse_cards
from ...engine.casino import CasinoView
from ...game.game import AnyTable, Game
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
from ...learning.dealing import hand_with
from ...learning.lessons import Topic
from ...learning.practice import Learner
from ...narration.language import N_, _
from ...typed_text import tidied
from ..forms import (
    ChoiceField,
    SignedNumberField,
    TypedField,
    TypedForm,
    WholeNumberField,
    engine_errors,
    whole_number,
)
from ..setup import RulesForm, SetupForm


class HouseRulesForm(RulesForm):
    @classmethod
    def requested(cls, query: MultiDict[str, str], game: Game | None) -> "HouseRulesForm":
        """Make the form from the query's options, or else the casino table's, or the defaults."""
        form, own = cls(query), casino_game(game)
        has_options = any(field.raw_data for field in form.options.values())
        return cls(obj=own.table.rules) if own and ("table" in query or not has_options) else form

    @property
    def table_type(self) -> type[AnyTable]:
        return CasinoTable


def query_for_rules(rules: CasinoRules) -> dict[str, str]:
    """Return a query with the non-default options.

    It always has the decks, since an empty query means the running table's rules.
    """
    usual = CasinoRules()
    return {
        field.name: field.typed
        for name, field in HouseRulesForm(obj=rules).options.items()
        if name == "decks" or field.data != getattr(usual, name)
    }


def casino_game(game: Game | None) -> Game | None:
    return game if game and isinstance(game.table, CasinoTable) else None


def setup_form_for(rules: CasinoRules, running: Game | None, learner: str) -> SetupForm:
    """Return a set-up form with these rules, for the running game's players or the learner."""
    company = SetupForm.like(running) if running else SetupForm.seating([learner])
    coach = company.coach.data if company.coach.data is not CoachMode.OFF else CoachMode.BEFORE
    return SetupForm(data=company.data | asdict(rules) | {"rules": rules.name, "coach": coach})


class TopicForm(TypedForm):
    topic = ChoiceField(N_("The topic"), {topic.value: topic for topic in Topic}, default=Topic.ALL)


class AnswerForm(TypedForm):
    cards = TypedField(default="")
    """The player's, then the dealer's."""
    move = ChoiceField(N_("The move"), {move.value: move for move in Move})

    def __init__(self, learner: Learner, *args: Any) -> None:
        super().__init__(*args)
        self._learner = learner
        self.view: CasinoView

    def validate_cards(self, field: Field) -> None:
        with engine_errors():
            view = hand_with(parse_cards(field.data), self._learner)
        if view is None:
            raise ValidationError(_("An answer needs the cards that were dealt."))
        self.view = view

    def validate_move(self, field: Field) -> None:
        if not self.cards.errors and field.data not in self.view.moves:
            raise ValidationError(_("That is not one of this hand's moves."))


class StepForm(TypedForm):
    step = ChoiceField(N_("The step"), {step.value: step for step in Step}, default=Step.RUNNING)


def seed_in(typed: MultiDict[str, str]) -> int:
    """Return the form's seed. A wrong one gives another question, so the token check fails."""
    return whole_number(typed.get("seed", "")) or 0


class DeckForm(TypedForm):
    count1 = SignedNumberField()
    count2 = SignedNumberField()
    count3 = SignedNumberField()
    count4 = SignedNumberField()
    milliseconds = WholeNumberField(N_("The time"), range(10**9))

    def __init__(self, deck: Deck, formdata: Any) -> None:
        super().__init__(formdata)
        self._deck = deck
        self.counts = [self.count1, self.count2, self.count3, self.count4]

    def answer(self) -> CountAnswer:
        counts = tuple(field.data for field in self.counts)
        return DeckAnswer(self._deck, counts, self.milliseconds.data or None)


class TrayForm(TypedForm):
    count = SignedNumberField()

    def __init__(self, tray: Tray, formdata: Any) -> None:
        super().__init__(formdata)
        self._tray = tray

    def answer(self) -> CountAnswer:
        return TrayAnswer(self._tray, self.count.data)


class DecisionForm(TypedForm):
    move = TypedField(default="", filters=[tidied])

    def __init__(self, decision: CountDecision, formdata: Any) -> None:
        super().__init__(formdata)
        self._decision = decision

    def validate_move(self, field: Field) -> None:
        if field.data not in self._decision.moves:
            raise ValidationError(_("Choose one of the two moves."))

    def answer(self) -> CountAnswer:
        return DecisionAnswer(self._decision, Move(self.move.data))


CountAnswerForm = DeckForm | TrayForm | DecisionForm


def form_for(question: Question, formdata: MultiDict[str, str] | None = None) -> CountAnswerForm:
    match question:
        case Deck():
            return DeckForm(question, formdata)
        case Tray():
            return TrayForm(question, formdata)
        case CountDecision():
            return DecisionForm(question, formdata)
