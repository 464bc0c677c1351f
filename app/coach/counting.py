"""The Hi-Lo count."""

from typing import NamedTuple

from ..engine.cards import DECK, POINTS, Card
from ..engine.view import AnyView

_TAGS = (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)  # ace, two, ... ten


class Count(NamedTuple):
    running: int
    true: float


def tag_of(card: Card) -> int:
    return _TAGS[POINTS[card] - 1]


def hi_lo(unseen: tuple[int, ...]) -> Count:
    # A whole shoe counts 0, so the cards seen count the opposite of those unseen.
    running = -sum(tag * cards for tag, cards in zip(_TAGS, unseen, strict=True))
    return Count(running, running * len(DECK) / (sum(unseen) or 1))


def true_count(view: AnyView) -> float:
    """Return the Hi-Lo count per unseen deck. Between rounds, it is 0 if a new shoe comes next."""
    return 0.0 if view.round.over and view.shoe.finished else hi_lo(view.shoe.unseen).true
