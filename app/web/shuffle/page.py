"""Sets a finished shoe's dealt cards against the order that follows from its key."""

from typing import NamedTuple

from ...engine.cards import Card
from ...engine.shoe import fingerprint_of, order_from_key
from ...game.records import ShoeRecord
from ...store.history import History
from ..paging import requested_page

SHOES_PER_PAGE = 5


class ShoeCheck(NamedTuple):
    shoe: ShoeRecord
    key_fits: bool
    pairs: list[tuple[Card, Card]]
    """The card that the key gives, and the one that was dealt."""
    undealt: tuple[Card, ...]

    @property
    def mismatches(self) -> int:
        return sum(due != dealt for due, dealt in self.pairs)


def check_shoe(shoe: ShoeRecord) -> ShoeCheck:
    assert shoe.key is not None, "only finished shoes are logged"
    key = bytes.fromhex(shoe.key)
    order = order_from_key(key, shoe.decks, shoe.discards)
    pairs = list(zip(order, shoe.dealt, strict=False))
    return ShoeCheck(shoe, fingerprint_of(key) == shoe.fingerprint, pairs, order[len(pairs) :])


class ShufflePage:
    def __init__(self, history: History) -> None:
        self.view = history.game.table.view()
        self.token = history.game.token
        self.paging = requested_page(history.all_shoes, SHOES_PER_PAGE)
        self.checks = [check_shoe(shoe) for shoe in history.shoes(self.paging.numbers)]
