"""What the coach adds to the table's page."""

from collections.abc import Sequence
from typing import NamedTuple

from ...coach import advise
from ...coach.advice import CoachMode
from ...coach.counting import hi_lo
from ...coach.reasons import reason_for
from ...engine.cards import Card
from ...engine.casino import CasinoView
from ...engine.hands import DEALER_STAYS_ON, TWENTY_ONE
from ...engine.view import AnyView
from ...game.participant import Participant
from ...narration.coach import wording_for
from ...narration.hidden_totals import as_a_sum, cards_judged
from ...narration.language import joined
from ...narration.reasons import reason_in_words


class Counting(NamedTuple):
    quiz: bool = False
    hide_totals: bool = False
    is_answered: bool = False
    """Whether the quiz has been answered since the round ended."""
    said: int | None = None
    """None for a quiz that was skipped."""


class Coaching:
    def __init__(
        self, participant: Participant, view: AnyView, names: Sequence[str], counting: Counting
    ) -> None:
        game, seats = participant.game, participant.seats
        self._view, self._names = view, names
        self.table_mode = game.coach
        self.modes = modes = {seat: game.coach_at(seat) for seat in seats}
        """The modes of this browser's seats. No other screen sees their hints and verdicts."""
        self.shared_mode = modes[seats[0]] if len(set(modes.values())) == 1 else None
        self.wording = wording_for(view.rules)
        turn = view.round.turn
        verdict = game.latest_verdict_at(seats) if participant.invitation else game.latest_verdict
        self.advice = advise(view) if turn and modes.get(turn.seat) is CoachMode.BEFORE else None
        self.verdict = verdict if verdict and modes[verdict.seat] is CoachMode.AFTER else None
        self.count = None
        if set(modes.values()) - {CoachMode.OFF} and view.rules.penetration:
            self.count = hi_lo(view.shoe.unseen)
        self.can_practise_counting = self.count is not None and isinstance(view, CasinoView)
        self.counting = counting if self.can_practise_counting else Counting()
        self.hides_totals = self.counting.hide_totals and not view.round.over
        self.scores = [
            (player.name, game.coach_scores[player.id])
            for seat, player in enumerate(view.players)
            if player.id in game.coach_scores and modes.get(seat) not in (None, CoachMode.OFF)
        ]

    @property
    def asks_for_the_count(self) -> bool:
        """Ask only for a count that the next bet depends on. A new shoe starts at 0."""
        view = self._view
        has_a_count = view.shoe.remaining < view.shoe.size and not view.shoe.finished
        return (
            self.counting.quiz and not self.counting.is_answered and view.can_deal and has_a_count
        )

    @property
    def hint_reason(self) -> str:
        advice, view = self.advice, self._view
        if advice is None:
            return ""
        hand = self._in_place_of_total(view.round.seats[advice.seat][advice.hand].cards)
        return reason_in_words(reason_for(advice.best, view, advice), self._names, hand)

    @property
    def verdict_in_words(self) -> str:
        """Return the verdict, followed by its reason."""
        verdict, round = self.verdict, self._view.round
        if verdict is None:
            return ""
        hand = self._in_place_of_total(cards_judged(verdict, round))
        said = [self.wording.verdict(verdict, self._names[verdict.seat], round, hand)]
        if verdict.reason:
            said.append(reason_in_words(verdict.reason, self._names, hand))
        return joined(" ", said)

    def _in_place_of_total(self, cards: Sequence[Card]) -> str:
        return as_a_sum(cards) if self.hides_totals else ""

    @property
    def dealer_odds(self) -> list[tuple[int | None, float]]:
        """Return the chance of each total that the dealer can end on, with None for a bust."""
        endings = (*range(DEALER_STAYS_ON, TWENTY_ONE + 1), None)
        odds = map(self.advice.hedged, self.advice.dealer_odds) if self.advice else ()
        return list(zip(endings, odds, strict=True))
