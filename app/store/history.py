"""Reading a game's logs.

An entry that is lost or damaged spoils no other. When a log loses entries, later ones may sit at
earlier positions than their numbers say. They are always in order, though, so a binary search finds
them.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import Any, NamedTuple

from ..game.game import Game
from ..game.records import Log, Record, RoundRecord, ShoeRecord, Standings
from .base import Store
from .format import UnreadableError, decode
from .migrations import stored_log_name
from .migrations.origin import Origin

_BATCH = 200


def log_name(game_id: str, log: Log) -> str:
    return stored_log_name(f"{log}-{game_id}")


class Gap(NamedTuple):
    """Stands for a record that cannot be read."""

    number: int


class History:
    """The logs as they were when `game` was read. Records are asked for by their numbers."""

    def __init__(
        self, store: Store, owner: str, game: Game, still_kept: Callable[[], None]
    ) -> None:
        """`still_kept` raises if the game was forgotten, so that it is not called damaged."""
        self._store = store
        self._owner = owner
        self._still_kept = still_kept
        self._unreadable: set[tuple[Log, int]] = set()
        self.game = game
        self.all_rounds = range(1, game.table.finished_rounds + 1)
        self.all_shoes = range(1, game.table.finished_shoes + 1)

    def rounds(self, numbers: range) -> Iterator[RoundRecord | Gap]:
        return self._read(Log.ROUNDS, numbers)

    def shoes(self, numbers: range) -> Iterator[ShoeRecord | Gap]:
        return self._read(Log.SHOES, numbers)

    def standings(self, numbers: range) -> Iterator[Standings | Gap]:
        return self._read(Log.STANDINGS, numbers)

    def rounds_dealt_by(self, shoe: int) -> list[RoundRecord | Gap]:
        """Return a shoe's rounds, and any gaps among or next to them, which may be its own."""
        onward = self._from_first(Log.ROUNDS, "shoe", shoe)
        own = [record.number for record in takewhile(lambda record: record.shoe == shoe, onward)]
        if not own:
            after = next(self._from_first(Log.ROUNDS, "shoe", shoe), None)
            return [Gap(after.number - 1 if after else len(self.all_rounds))]
        around = self.rounds(self.all_rounds[max(own[0] - 2, 0) : own[-1] + 1])
        return [record for record in around if isinstance(record, Gap) or record.shoe == shoe]

    def _read(self, log: Log, numbers: range) -> Iterator[Any]:
        for first in range(0, len(numbers), _BATCH):
            batch = numbers[first : first + _BATCH]
            found = {r.number: r for r in self._records(log, range(batch.start - 1, batch[-1]))}
            if not found.keys() >= set(batch):
                for record in self._from_first(log, "number", batch.start):
                    if record.number not in batch:
                        break
                    found[record.number] = record
                self._still_kept()
            yield from (found.get(number, Gap(number)) for number in batch)

    def _from_first(self, log: Log, field: str, least: int) -> Iterator[Any]:
        """Yield the readable records, starting at the first whose `field` is `least` or more."""
        positions = range(self._store.log_length(self._owner, log_name(self.game.id, log)))

        def value_from(position: int) -> int:
            return getattr(next(self._onward(log, positions[position:]), None), field, least)

        return self._onward(log, positions[bisect_left(positions, least, key=value_from) :])

    def _onward(self, log: Log, positions: range) -> Iterator[Record]:
        """Yield the records in growing batches, since often only the first is wanted."""
        size = 1
        while positions:
            yield from self._records(log, positions[:size])
            positions, size = positions[size:], min(4 * size, _BATCH)

    def _records(self, log: Log, positions: range) -> Iterator[Record]:
        entries = self._store.read_log(self._owner, log_name(self.game.id, log), positions)
        for position, entry in entries.items():
            if (log, position) in self._unreadable:  # a search passes it again and again
                continue
            try:
                yield decode(entry, Origin(log, position, bool(self.game.table.house)))
            except UnreadableError:
                self._unreadable.add((log, position))
