"""What the table's page shows. It keeps the game's public view, never its table."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from ...engine.errors import Refusal
from ...engine.events import Joined, Left, Move, Renamed, Result
from ...engine.players import Player, leaders
from ...engine.round import Place
from ...engine.view import AnyView
from ...game.participant import Participant
from ...narration.hidden_totals import NarratorWithoutTotals
from ...narration.names import shown_name
from ...narration.story import Narrator
from ..felt import (
    Attributes,
    Button,
    ShownSeat,
    buttons_for,
    classes,
    dealer_hand,
    flag,
    player_seats,
)
from ..forms import TypedForm
from ..links import WayIn
from ..timeline import Timeline
from .call_outs import CallOut, call_outs
from .coaching import Coaching, Counting
from .finale import Finale
from .sharing import Sharing

ViewT = TypeVar("ViewT", bound=AnyView)

_COLOURS = 10  # as in colours.css


def colours_of(players: Sequence[Player]) -> dict[int, str]:
    """Return each player's colour class by id. It follows the entrant, so it outlasts a rematch.

    Once more people have come than there are colours, a newcomer takes the next that is free.
    """
    colours: dict[int, str] = {}
    for player in players:
        choices = (f"colour-{(player.entrant + step) % _COLOURS + 1}" for step in range(_COLOURS))
        colours[player.id] = next(each for each in choices if each not in colours.values())
    return colours


class Phase(StrEnum):
    BETTING = "betting"
    """Before the first round."""
    PLAYING = "playing"
    OVER = "over"


class Earlier(NamedTuple):
    """A score as it was, which stays on show until the round's last card has landed."""

    text: str
    leads: bool


class Screen(NamedTuple):
    """What belongs to the browser that is looking, and not to the game."""

    last_seen: int
    """The last revision of the game that it has shown."""
    refused: TypedForm | None
    typed_bets: dict[int, str]
    has_setup_draft: bool
    sharing: Sharing | None
    counting: Counting
    way_in: WayIn | None
    """For the host of a shared table, whose screen shows it to late-comers."""


class TablePage(Generic[ViewT]):
    view: ViewT

    def __init__(self, participant: Participant, screen: Screen, finale: Finale | None) -> None:
        game = participant.game
        self.own_seats = participant.seats
        """Counted from 0."""
        self.is_host = participant.is_host
        self.may_deal = participant.is_host or bool(self.own_seats)
        self.sharing = screen.sharing
        self.view = view = game.table.view()  # type: ignore[assignment]
        self.game_id = game.id
        self.token = game.form_token
        self.screen = screen
        self.refused = screen.refused
        self.names = tuple(map(shown_name, view.names))
        unseen = game.events_after(screen.last_seen)
        self.timeline = Timeline(unseen, game.table.computers)
        self.dealer = dealer_hand(view, self.timeline)
        self.seats = player_seats(view, self.timeline)
        self.coaching = Coaching(participant, view, self.names, screen.counting)
        narrator = NarratorWithoutTotals if self.coaching.hides_totals else Narrator
        self.narrator = narrator(self.names, view.round, shown_name)
        self.leaders = leaders(view.standings)
        self.colours = colours_of(view.players) if self.sharing else {}
        self.has_setup_draft = screen.has_setup_draft
        self.finale = finale
        # With nothing new, the last step is told again, though no card moves.
        self._news = unseen or game.latest_events

    @property
    def attributes(self) -> Attributes:
        """Return the attributes of the page's main element."""
        states = {
            "no-totals": self.coaching.hides_totals,
            "seatless": not self.own_seats,
            "waiting": not (self.has_the_move or (self.view.round.over and self.own_seats)),
        }
        return {
            "class": classes(f"game {self.view.rules.name} {self.layout}", states),
            "data-state": self.phase,
            "data-at": self.timeline.end,
            "data-whose": self.whose_decision,
            "data-settles": self.settles_at,
            "data-moment": self.moment,
            "data-match-over": flag(self.finale),
            "data-version": self.sharing and self.sharing.poll_tag,
            "data-my-turn": flag(self.sharing and self.sharing.is_my_turn),
        }

    def seat_attributes(self, seat: ShownSeat) -> Attributes:
        is_mine = seat.number - 1 in self.own_seats
        states = {
            "near": is_mine and len(self.own_seats) < len(self.seats),
            "won": self._has_won(seat),
        }
        if self.sharing:
            states[self.colours[seat.player.id]] = True
        return {
            "class": classes(f"seat hands-{len(seat.hands)}", states),
            "data-seat": seat.number,
            "data-computer": flag(seat.player.is_computer),
            "data-mine": flag(self.sharing and is_mine),
            "data-turns": seat.acts_until,
            "aria-current": "true" if seat.active else None,
        }

    def score_attributes(self, player: Player, seat: int | str) -> Attributes:
        return {"data-score": seat, "data-winner": flag(player.id in self.view.match_won_by)}

    @property
    def layout(self) -> str:
        """Name the seats' layout on a phone, as in layouts.css."""
        return "rows" if sum(len(seat.hands) or 1 for seat in self.seats) > 2 else "columns"

    @property
    def phase(self) -> Phase:
        if not self.view.round.number:
            return Phase.BETTING
        return Phase.OVER if self.view.round.over else Phase.PLAYING

    @property
    def story(self) -> list[tuple[str, int]]:
        """Return each new sentence with its time, except for results that the headline tells."""
        moments = self.timeline.tellings or [0] * len(self._news)
        return [
            (sentence, moment)
            for event, moment in zip(self._news, moments, strict=True)
            if (self.headline_sums_up or not isinstance(event, Result))
            and (sentence := self.narrator.tell(event))
        ]

    @property
    def has_call_outs(self) -> bool:
        """Say whether the table announces news. Friends at one screen tell each other."""
        return bool(self.sharing) or len(self.own_seats) == 1

    @property
    def call_outs(self) -> list[CallOut]:
        return call_outs(self.view, self.narrator)

    @property
    def headline_sums_up(self) -> bool:
        """Say whether the headline only repeats the story, so that a screen reader can skip it."""
        return self.finale is not None

    @property
    def has_the_move(self) -> bool:
        turn = self.view.round.turn
        return turn is not None and turn.seat in self.own_seats

    @cached_property
    def headline(self) -> str:
        if self.finale:
            return self.finale.headline
        shows_results = self.view.round.over and self.dealer
        if self.sharing and self.sharing.waiting_for and not shows_results:
            return self.sharing.waiting_for
        return self._headline()

    @property
    def moment(self) -> str | None:
        """Name the most notable thing that the new cards bring, to choose a sound."""
        held = [shown for seat in self.seats if not seat.player.is_computer for shown in seat.hands]
        drawn = [shown.hand for shown in held if shown.arrivals]
        if self.is_ending and self.finale and self.finale.a_player_won:
            return "match"
        if any(hand.is_21 for hand in drawn):
            return "21"
        if self.is_ending and any(shown.hand.gain > 0 for shown in held):
            return "win"
        return "bust" if any(draw.bust for draw in self.timeline.draws) else None

    @cached_property
    def own_card_lands_at(self) -> int:
        """Return when the card that ends this screen's turn lands, or 0 if there is none.

        The buttons stay until then, since removing them at once would give the card away.
        """
        drew_here = any(draw.seat in self.own_seats for draw in self.timeline.draws)
        return self.timeline.people_done if drew_here and self.settles_at else 0

    @property
    def moves_come_late(self) -> bool:
        """Say whether our buttons must wait for another player's last card to land."""
        return bool(self.settles_at) and not self.own_card_lands_at

    @cached_property
    def buttons(self) -> list[Button]:
        return buttons_for(self.view.choices)

    @property
    def dead_end(self) -> Refusal | None:
        """Return the reason why no round can follow this one, or None."""
        return self.view.deal_refusal if self.view.round.over and not self.finale else None

    @property
    def is_ending(self) -> bool:
        """Say whether the cards that end the round are about to land."""
        return self.view.round.over and self.timeline.end > 0

    @property
    def can_be_skipped(self) -> bool:
        return (self.is_ending or bool(self.timeline.calls)) and self.timeline.is_long

    @property
    def seats_have_changed(self) -> bool:
        changes = (isinstance(event, Joined | Left | Renamed) for event in self._news)
        return not self.sharing and any(changes)

    @property
    def announces_end_of_shoe(self) -> bool:
        """Say whether to announce a finished shoe. We do not if every round has its own."""
        shoe = self.view.shoe
        return (
            shoe.finished and self.view.rules.penetration > 0 and not (shoe.stacked or self.finale)
        )

    @property
    def whose_decision(self) -> str:
        """Return a string that changes when the decision passes on. It is empty between rounds."""
        turn = self.view.round.turn
        return f"{turn.seat}-{turn.hand}-{Move.HIT in self.view.moves:d}" if turn else ""

    @cached_property
    def settles_at(self) -> int:
        """Return the time at which it becomes clear who acts next."""
        turn = self.view.round.turn
        has_passed = any(Place(draw.seat, draw.hand) != turn for draw in self.timeline.draws)
        return self.timeline.end if turn is None or has_passed or self.timeline.calls else 0

    def earlier(self, player: Player) -> Earlier | None:
        if not self.is_ending:
            return None
        leads = player.id in leaders(self.view.standings_at_the_deal)
        return Earlier(self._score_at_the_deal(player), leads)

    def _has_won(self, seat: ShownSeat) -> bool:
        raise NotImplementedError

    def _headline(self) -> str:
        raise NotImplementedError

    def _score_at_the_deal(self, player: Player) -> str:
        raise NotImplementedError
