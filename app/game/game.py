"""One game: its table, its form token, and the coach's settings and verdicts."""

import secrets
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from typing import NamedTuple, Self

from msgspec import Struct, field
from msgspec.structs import replace

from ..coach import advise, by_the_chart
from ..coach.advice import CoachMode
from ..coach.verdicts import CoachScore, Verdict, judge
from ..engine import CasinoTable, ClassicTable, Move, new_key
from ..engine.cards import Card
from ..engine.casino import CasinoView
from ..engine.events import Event, Moved

AnyTable = ClassicTable | CasinoTable
TABLE_TYPES: dict[str, type[AnyTable]] = {
    table.rules_type.name: table for table in (ClassicTable, CasinoTable)
}


def _new_token() -> str:
    return secrets.token_urlsafe(12)


def _after_the_computers(table: AnyTable) -> AnyTable:
    """Make the computer players' moves, from the view alone, until a person is to act."""
    while (turn := table.round.turn) and table.players[turn.seat].is_computer:
        view = table.view()
        table = table.play(
            by_the_chart(view) if isinstance(view, CasinoView) else advise(view).best
        )
    return table


class EventOffset(NamedTuple):
    """Where a revision's events begin in the round's list of events."""

    revision: int
    first_event: int


class Game(Struct, frozen=True):
    """A game is immutable, like its table: each action returns a new one."""

    table: AnyTable
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    started: datetime | None = field(default_factory=lambda: datetime.now(UTC))
    """None if the date is not known."""
    last_played: datetime | None = None
    """When something last happened on the table, if anything has since the start."""
    form_token: str = field(default_factory=_new_token, name="token")
    """Replaced on every change, so that a form can be used once. Forms send it as `turn`."""
    revision: int = field(default=0, name="change")
    """Goes up by one with every change."""
    offsets: tuple[EventOffset, ...] = field(default=(EventOffset(0, 0),), name="marks")
    """One for each revision that added events to this round."""
    coach: CoachMode = CoachMode.OFF
    own_coaches: dict[int, CoachMode] = {}
    """By id, for the players who chose a mode of their own."""
    verdicts: tuple[Verdict, ...] = ()
    """The coach's verdicts on this round's moves."""
    coach_scores: dict[int, CoachScore] = {}
    """By player's id."""

    @classmethod
    def at(cls, table: AnyTable, coach: CoachMode) -> Self:
        """Begin a game at a new table."""
        return cls(_after_the_computers(table), coach=coach)

    def events_after(self, revision: int) -> tuple[Event, ...]:
        """Return the events of this round that came after that revision."""
        first = next(
            (offset.first_event for offset in self.offsets if offset.revision > revision), None
        )
        return () if first is None else self.table.round.events[first:]

    @property
    def latest_events(self) -> tuple[Event, ...]:
        """Return the events of the latest revision that had any."""
        return self.table.round.events[self.offsets[-1].first_event :]

    @property
    def latest_verdict(self) -> Verdict | None:
        """Return the coach's verdict on a person's move among the latest events, if any."""
        computers = self.table.computers
        events = (e for e in self.latest_events if getattr(e, "seat", None) not in computers)
        return self._verdict_on_last(events)

    def latest_verdict_at(self, seats: Collection[int]) -> Verdict | None:
        """Return the verdict on the round's last move at one of these seats, if there is one."""
        events = self.table.round.events
        return self._verdict_on_last(e for e in events if getattr(e, "seat", None) in seats)

    def coach_at(self, seat: int) -> CoachMode:
        return self.own_coaches.get(self.table.round.players[seat], self.coach)

    def play(self, move: Move) -> Self:
        game = self._with_table(self.table.play(move))
        turn = self.table.round.turn
        if turn is None or self.coach_at(turn.seat) is CoachMode.OFF:
            return game
        view = self.table.view()
        return game._with_verdict(judge(view, advise(view), move))

    def deal(self, bets: Sequence[int | None] = (), absent: Collection[int] = ()) -> Self:
        """Deal the next round. The `absent` seats sit out, though they did not choose to."""
        return self._with_cleared_table(self.table.deal(new_key(), bets, absent))

    def pass_turn(self) -> Self:
        """Stay, or decline insurance, for a player who has walked off. The coach says nothing."""
        move = Move.DECLINE if Move.DECLINE in self.table.legal_moves() else Move.STAY
        return self._with_table(self.table.play(move))

    def rebuy(self, seat: int) -> Self:
        return self._with_table(self.table.rebuy(seat))

    def retire_shoe(self) -> Self:
        return self._with_table(self.table.retire_shoe())

    def rename_seats(self, names: Mapping[int, str]) -> Self:
        return self._with_table(self.table.rename_seats(names))

    def hand_over(self, seat: int, name: str) -> Self:
        return self._with_table(self.table.hand_over(seat, name))

    def with_newcomers(self, table: AnyTable) -> Self:
        """Switch to a table with more seats. The token stays, so open forms stay valid."""
        return replace(self._with_table(table), form_token=self.form_token)

    def join(self, name: str) -> Self:
        return self._with_cleared_table(self.table.join(name))

    def join_computer(self, name: str) -> Self:
        return self._with_cleared_table(self.table.join_computer(name))

    def leave(self, seat: int) -> Self:
        return self._with_cleared_table(self.table.leave(seat))

    def rematch(self, stacked: Sequence[Card]) -> "Game":
        seated = enumerate(self.table.round.players)
        own = {seat: self.own_coaches[id] for seat, id in seated if id in self.own_coaches}
        return replace(Game.at(self.table.rematch(new_key(), stacked), self.coach), own_coaches=own)

    def with_coach(self, mode: CoachMode, seats: Collection[int]) -> Self:
        players = self.table.round.players
        others = set(range(len(players))).difference(seats, self.table.computers)
        if all(self.coach_at(seat) is mode for seat in others):
            return replace(self.renewed(), coach=mode, own_coaches={})
        own = self.own_coaches | {players[seat]: mode for seat in seats}
        return replace(self.renewed(), own_coaches=own)

    def keep_token_of(self, earlier: "Game") -> Self:
        """Keep the earlier token if the round is unchanged, so that open forms stay valid."""
        now, then = (replace(game.table.round, events=()) for game in (self, earlier))
        return replace(self, form_token=earlier.form_token) if now == then else self

    def renewed(self) -> Self:
        """Return the next revision, with a new token and the same table."""
        return replace(self, form_token=_new_token(), revision=self.revision + 1)

    def _verdict_on_last(self, events: Iterable[Event]) -> Verdict | None:
        moves = [event for event in events if isinstance(event, Moved)]
        if not moves:
            return None
        seat, hand = moves[-1].seat, moves[-1].hand
        step = len(self.table.round.decisions_at(seat, hand)) - 1
        judged = {(each.seat, each.hand, each.step): each for each in self.verdicts}
        return judged.get((seat, hand, step))

    def _with_table(self, table: AnyTable) -> Self:
        offset = EventOffset(self.revision + 1, len(self.table.round.events))
        offsets, table = (*self.offsets, offset), _after_the_computers(table)
        return replace(self.renewed(), table=table, offsets=offsets, last_played=datetime.now(UTC))

    def _with_cleared_table(self, table: AnyTable) -> Self:
        """Switch to a table from which the last round has been cleared."""
        return replace(
            self._with_table(table), offsets=(EventOffset(self.revision + 1, 0),), verdicts=()
        )

    def _with_verdict(self, verdict: Verdict) -> Self:
        player = self.table.round.players[verdict.seat]
        score = self.coach_scores.get(player, CoachScore()).after(verdict)
        return replace(
            self,
            verdicts=(*self.verdicts, verdict),
            coach_scores=self.coach_scores | {player: score},
        )
