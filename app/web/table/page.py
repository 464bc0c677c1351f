"""What the table's page shows. It keeps the game's public view, never its table."""

from enum import StrEnum
from typing import Generic, NamedTuple, TypeVar

from wtforms.form import BaseForm

from ...engine.events import Move, Result
from ...engine.view import AnyView
from ...game.game import Game
from ...narration import Narrator
from .coaching import Coaching
from .felt import dealer_hand, player_seats
from .timeline import Timeline

ViewT = TypeVar("ViewT", bound=AnyView)

KEYS = {
    Move.HIT: "H",
    Move.STAY: "S",
    Move.DOUBLE: "D",
    Move.SPLIT: "P",
    Move.SURRENDER: "R",
    Move.INSURE: "I",
    Move.DECLINE: "N",
}


class Phase(StrEnum):
    BETTING = "betting"
    """Before the first round."""
    PLAYING = "playing"
    OVER = "over"


class Button(NamedTuple):
    move: Move
    label: str
    key: str
    is_legal: bool


class TablePage(Generic[ViewT]):
    view: ViewT

    def __init__(self, game: Game, refused: BaseForm | None, animated: bool) -> None:
        self.view = view = game.table.view()  # type: ignore[assignment]
        self.token = game.token
        self.refused = refused
        self.narrator = Narrator(view.names, view.round)
        self.timeline = Timeline(game.news if animated else ())
        self.dealer = dealer_hand(view, self.timeline)
        self.seats = player_seats(view, self.timeline)
        self.coaching = Coaching(game)
        self.results = self.narrator.results()
        self._news = game.news

    @property
    def phase(self) -> Phase:
        if not self.view.round.number:
            return Phase.BETTING
        return Phase.OVER if self.view.round.over else Phase.PLAYING

    @property
    def story(self) -> list[tuple[str, int]]:
        """The news in sentences, each with its moment. Results are told apart."""
        moments = self.timeline.tellings or [0] * len(self._news)
        return [
            (sentence, moment)
            for event, moment in zip(self._news, moments, strict=True)
            if not isinstance(event, Result) and (sentence := self.narrator.tell(event))
        ]

    @property
    def buttons(self) -> list[Button]:
        return [
            Button(move, self._label(move), KEYS[move], refusal is None)
            for move, refusal in self.view.choices.items()
        ]

    @property
    def can_check_shoe(self) -> bool:
        return self.view.shoe.finished and not self.view.shoe.stacked

    @property
    def announces_end_of_shoe(self) -> bool:
        """Where every round has its own shoe, the link below the table is enough."""
        return self.can_check_shoe and self.view.rules.penetration > 0

    @property
    def whose_decision(self) -> str:
        """Stays the same only while one hand goes on drawing. The script watches it change."""
        turn = self.view.round.turn
        place = f"{turn.seat}-{turn.hand}-{Move.HIT in self.view.moves:d}" if turn else "nobody"
        return f"{self.view.round.number}-{place}"

    def _label(self, move: Move) -> str:
        return move.capitalize()
