"""When each new card and sentence appears, in tenths of a second. motion.css acts on it."""

from collections.abc import Sequence
from itertools import accumulate, compress

from ..engine.events import DEALER, DealerDrew, Dealt, Drew, Event, HoleShown, SecondCard

LAST_MOMENT = 25
_DURATIONS: dict[type, int] = {Dealt: 2, Drew: 4, HoleShown: 6, SecondCard: 6, DealerDrew: 6}
_LANDING = 3
_TIME_TO_READ = 8


class Timeline:
    def __init__(self, events: Sequence[Event]) -> None:
        durations = [_DURATIONS.get(type(event), 0) for event in events]
        # However many cards there are, the last has landed by LAST_MOMENT.
        pace = min(1.0, (LAST_MOMENT - _LANDING) / (sum(durations) or 1))
        starts = [round(start * pace) for start in accumulate(durations, initial=0)][:-1]
        self.arrivals: dict[tuple[int, int], list[int]] = {}
        """For a seat and hand, when its newest cards set off."""
        self.hole_card_turns: int | None = None
        self.end = 0
        """When the last card has landed, and the outcome may be shown."""
        self.players_done = 0
        """The same for the deal and the players' cards alone."""
        self.draws = [event for event in events if isinstance(event, Drew)]

        for event, moment in compress(zip(events, starts, strict=True), durations):
            if isinstance(event, HoleShown):
                self.hole_card_turns = moment
            else:
                place = getattr(event, "seat", DEALER), getattr(event, "hand", 0)
                self.arrivals.setdefault(place, []).append(moment)
            self.end = moment + _LANDING
            if isinstance(event, Dealt | Drew):
                self.players_done = self.end

        self.tellings = [
            min(start + _LANDING * bool(duration), self.end)
            for start, duration in zip(starts, durations, strict=True)
        ]
        """For each event, when its sentence may be shown: after its card, if it has one."""

    @property
    def is_long(self) -> bool:
        """Say whether the animation lasts long enough to offer skipping it."""
        return self.end > _TIME_TO_READ
