"""When each new card and sentence appears, in tenths of a second. motion.css acts on it."""

from collections.abc import Collection, Sequence
from itertools import accumulate, compress
from typing import NamedTuple

from ..engine.events import (
    DEALER,
    DealerDrew,
    Dealt,
    Drew,
    Event,
    HoleShown,
    Move,
    Moved,
    SecondCard,
)

LAST_MOMENT = 25
_LAST_MOMENT_WITH_COMPUTERS = 50
_DURATIONS: dict[type, int] = {Dealt: 2, Drew: 4, HoleShown: 6, SecondCard: 6, DealerDrew: 6}
_BRING_A_CARD = (Move.HIT, Move.DOUBLE, Move.SPLIT)
_BEFORE_A_CARD = 2
_MOVE_WITHOUT_A_CARD = 5
_LANDING = 3
_TIME_TO_READ = 8


class Call(NamedTuple):
    """A computer player's move, shown at its seat for a moment."""

    seat: int
    move: Move
    start: int
    end: int


class Timeline:
    def __init__(self, events: Sequence[Event], computers: Collection[int] = ()) -> None:
        durations = [_duration(event, computers) for event in events]
        has_calls = any(isinstance(event, Moved) for event in compress(events, durations))
        last = _LAST_MOMENT_WITH_COMPUTERS if has_calls else LAST_MOMENT
        # However many cards there are, the last has landed by then.
        pace = min(1.0, (last - _LANDING) / (sum(durations) or 1))
        *starts, _ = (round(start * pace) for start in accumulate(durations, initial=0))
        self.arrivals: dict[tuple[int, int], list[int]] = {}
        """For a seat and hand, when its newest cards set off."""
        self.hole_card_turns: int | None = None
        self.end = 0
        """When the last card has landed, and the outcome may be shown."""
        self.people_done = 0
        """The same for the deal and people's own cards alone."""
        self.draws = [e for e in events if isinstance(e, Drew) and e.seat not in computers]
        """The cards that people have drawn."""
        self.calls: list[Call] = []

        for event, moment in compress(zip(events, starts, strict=True), durations):
            if isinstance(event, Moved):
                with_card = _BEFORE_A_CARD + _DURATIONS[Drew]
                shown_for = with_card if event.move in _BRING_A_CARD else _MOVE_WITHOUT_A_CARD
                until = min(moment + round(shown_for * pace), last)
                self.calls.append(Call(event.seat, event.move, moment, until))
            elif isinstance(event, HoleShown):
                self.hole_card_turns = moment
            else:
                place = getattr(event, "seat", DEALER), getattr(event, "hand", 0)
                self.arrivals.setdefault(place, []).append(moment)
            self.end = moment + _LANDING
            if isinstance(event, Dealt) or event in self.draws:
                self.people_done = self.end

        self.tellings = [
            min(start + _LANDING * bool(duration), self.end)
            for start, duration in zip(starts, durations, strict=True)
        ]
        """For each event, when its sentence may be shown: after its card, if it has one."""

    @property
    def is_long(self) -> bool:
        """Say whether the animation lasts long enough to offer skipping it."""
        return self.end > _TIME_TO_READ


def _duration(event: Event, computers: Collection[int]) -> int:
    if isinstance(event, Moved) and event.seat in computers:
        return _BEFORE_A_CARD if event.move in _BRING_A_CARD else _MOVE_WITHOUT_A_CARD
    return _DURATIONS.get(type(event), 0)
