"""Reading a game's logs."""

from collections.abc import Iterator
from typing import Any

from ..game.game import Game
from ..game.records import Log, RoundRecord, ShoeRecord, Standings
from .base import Store
from .format import UnreadableError, decode_record, log_name

_BATCH = 200


class History:
    """The logs as they were when `game` was read. Records are asked for by their numbers."""

    def __init__(self, store: Store, session_id: str, game: Game) -> None:
        self._store = store
        self._session_id = session_id
        self.game = game
        self.all_rounds = range(1, game.table.finished_rounds + 1)
        self.all_shoes = range(1, game.table.finished_shoes + 1)

    def rounds(self, numbers: range) -> Iterator[RoundRecord]:
        return self._read(Log.ROUNDS, numbers)

    def shoes(self, numbers: range) -> Iterator[ShoeRecord]:
        return self._read(Log.SHOES, numbers)

    def standings(self, numbers: range) -> Iterator[Standings]:
        return self._read(Log.STANDINGS, numbers)

    def _read(self, log: Log, numbers: range) -> Iterator[Any]:
        for first in range(0, len(numbers), _BATCH):
            batch = numbers[first : first + _BATCH]
            positions = range(batch.start - 1, batch.stop - 1)
            entries = self._store.read_log(self._session_id, log_name(self.game.id, log), positions)
            if len(entries) != len(batch):
                raise UnreadableError(f"the log of {log} is shorter than its table says")
            for position, entry in entries.items():
                yield decode_record(entry, self.game, log, position)
