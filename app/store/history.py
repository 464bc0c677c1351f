"""Reading a game's logs. An entry that is lost or damaged spoils no other."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any, NamedTuple

from ..game.game import Game
from ..game.records import Log, Record, RoundRecord, ShoeRecord, Standings
from .base import Store
from .format import UnreadableError, decode_record, log_name

_BATCH = 200
# A Redis list closes up when it loses an entry, which leaves the later ones before their places.
_SEARCH_BACK = 1000


class Gap(NamedTuple):
    """Stands for a record that cannot be read."""

    number: int


class History:
    """The logs as they were when `game` was read. Records are asked for by their numbers."""

    def __init__(self, store: Store, session_id: str, game: Game) -> None:
        self._store = store
        self._session_id = session_id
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
        """With any gaps among or beside them, which may have been this shoe's."""
        first = bisect_left(self.all_rounds, shoe, key=self._shoe_from)
        stop = bisect_right(self.all_rounds, shoe, first, key=self._shoe_from)
        found = list(self.rounds(self.all_rounds[first:stop]))
        following = self.rounds(self.all_rounds[stop : stop + 1])
        return found + [record for record in following if isinstance(record, Gap)]

    def _shoe_from(self, number: int) -> int:
        """The shoe of the first readable round from this one on."""
        onward = range(number, self.all_rounds.stop)
        records = chain(self.rounds(onward[:1]), self.rounds(onward[1:]))
        none_left = self.game.table.shoe.number + 1
        return next((r.shoe for r in records if isinstance(r, RoundRecord)), none_left)

    def _read(self, log: Log, numbers: range) -> Iterator[Any]:
        for first in range(0, len(numbers), _BATCH):
            batch = numbers[first : first + _BATCH]
            start, stop = batch.start - 1, batch.stop - 1
            found = self._records(log, range(start, stop))
            if not found.keys() >= set(batch):
                found |= self._records(log, range(max(0, start - _SEARCH_BACK), start))
            yield from (found.get(number, Gap(number)) for number in batch)

    def _records(self, log: Log, positions: range) -> dict[int, Record]:
        entries = self._store.read_log(self._session_id, log_name(self.game.id, log), positions)
        records = {}
        for position, entry in entries.items():
            with suppress(UnreadableError):
                record = decode_record(entry, self.game, log, position)
                records[record.number] = record
        return records
