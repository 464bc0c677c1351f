"""Reading a table's logs."""

from collections.abc import Iterator
from typing import Any

from .base import Store
from .format import UnreadableError, decode_records
from .records import Log, RoundRecord, ShoeRecord, Standings, finished_rounds, finished_shoes
from .sitting import Sitting

_BATCH = 200


class History:
    """The logs as they were when `sitting` was read. Positions count from 0."""

    def __init__(self, store: Store, table_id: str, sitting: Sitting) -> None:
        self._store = store
        self._table_id = table_id
        self.sitting = sitting
        self.all_rounds = range(finished_rounds(sitting.table))
        self.all_shoes = range(finished_shoes(sitting.table))

    def rounds(self, positions: range) -> Iterator[RoundRecord]:
        return self._read(Log.ROUNDS, positions)

    def shoes(self, positions: range) -> Iterator[ShoeRecord]:
        return self._read(Log.SHOES, positions)

    def standings(self, positions: range) -> Iterator[Standings]:
        return self._read(Log.STANDINGS, positions)

    def _read(self, log: Log, positions: range) -> Iterator[Any]:
        for first in range(0, len(positions), _BATCH):
            batch = positions[first : first + _BATCH]
            entries = self._store.read_log(self._table_id, log, batch)
            if len(entries) != len(batch):
                raise UnreadableError(f"the log of {log} is shorter than its table says")
            yield from decode_records(log, entries)
