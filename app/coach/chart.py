"""Basic strategy for a casino's rules, worked out by the coach one cell at a time."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from msgspec.structs import replace

from ..engine import CasinoRules, CasinoTable, Hand, Move
from ..engine.cards import DECK, POINTS, SUITS, Card, count_by_points
from ..engine.casino import CasinoView
from ..engine.errors import IllegalMoveError, InvalidValueError, Refusal
from ..engine.shoe import KEY_BYTES
from .advice import advise

UP_CARDS = "23456789TA"
_HARD = range(7, 19)
_SOFT = range(13, 21)
ROWS = {
    "hard": [f"hard-{total}" for total in _HARD],
    "soft": [f"soft-{total}" for total in _SOFT],
    "pair": [f"pair-{rank}" for rank in UP_CARDS],
}
"""The first and last hard rows also stand for all totals beyond them."""
ALL_ROWS = [row for group in ROWS.values() for row in group]
_NOT_ALWAYS_ALLOWED = (Move.DOUBLE, Move.SURRENDER)


class Spot(NamedTuple):
    """A place on the chart."""

    row: str
    up_card: str

    def __str__(self) -> str:
        return f"{self.row}/{self.up_card}"

    @classmethod
    def named(cls, name: str) -> "Spot":
        return cls(*name.split("/"))


class Cell(NamedTuple):
    move: Move
    otherwise: Move
    """The move where `move` is not allowed."""


Chart = dict[str, tuple[Cell, ...]]
_shared_cell = cache(Cell)
# The options that matter allow 768 charts, and with shared cells each is a few kilobytes.
_charts: dict[CasinoRules, Chart] = {}


def is_ready(rules: CasinoRules) -> bool:
    return as_charted(rules) in _charts


def chart_for(rules: CasinoRules) -> Chart:
    """Each row's cells, in the order of UP_CARDS. A new one takes seconds."""
    rules = as_charted(rules)
    if rules not in _charts:
        _charts[rules] = {r: tuple(_cell(rules, Spot(r, up)) for up in UP_CARDS) for r in ALL_ROWS}
    return _charts[rules]


def chart_move(view: CasinoView) -> Move:
    """Basic strategy's move for the hand to act at a casino table. It never insures."""
    if not isinstance(view, CasinoView):
        raise InvalidValueError("The chart is for casino tables. At this one, use advise(view).")
    hand, moves = view.round.active_hand, view.moves
    if hand is None:
        raise IllegalMoveError(Refusal.NO_ROUND)
    if Move.INSURE in moves:
        return Move.DECLINE
    spot = Spot(_row_of(hand, Move.SPLIT in moves), _rank_of(view.round.dealer.cards[0]))
    cell = _cell(as_charted(view.rules), spot)
    return cell.move if cell.move in moves else cell.otherwise


def spot_of(view: CasinoView) -> Spot | None:
    """None for insurance, which is not on the chart."""
    hand = view.round.active_hand
    if hand is None or view.asks_insurance:
        return None
    return Spot(_row_of(hand, Move.SPLIT in view.moves), _rank_of(view.round.dealer.cards[0]))


@lru_cache(maxsize=256)
def as_charted(rules: CasinoRules) -> CasinoRules:
    """Without the options that change no decision."""
    usual = CasinoRules()
    return replace(rules, penetration=usual.penetration, payout=usual.payout, match=None)


def hands_in(row: str) -> list[tuple[str, str]]:
    """The ranks of the row's two-card hands."""
    pairs = combinations_with_replacement(UP_CARDS, 2)
    hands = {(a, b): Hand((f"{a}S", f"{b}S")) for a, b in pairs}
    return [(a, b) for (a, b), h in hands.items() if not h.is_21 and _row_of(h, a == b) == row]


def first_decision(rules: CasinoRules, first: Card, second: Card, up_card: Card) -> CasinoView:
    """A lone player with these cards from a full shoe, once any insurance is declined."""
    shown = (first, up_card, second)
    no_blackjack = next(card for suit in SUITS if (card := f"7{suit}") not in shown)
    key = bytes(KEY_BYTES)
    table = CasinoTable.start([""], rules, key, (*shown, no_blackjack)).deal(key, [1])
    return (table.play(Move.DECLINE) if Move.DECLINE in table.legal_moves() else table).view()


@lru_cache(maxsize=3000)
def _cell(rules: CasinoRules, spot: Spot) -> Cell:
    """The move with the best average over the row's hands, each weighted by its chance."""
    totals: dict[Move, float] = defaultdict(float)
    for a, b in hands_in(spot.row):
        cards = (f"{a}S", f"{b}H", f"{spot.up_card}D")
        ways = _ways_to_deal(cards, rules.decks)
        for move, value in advise(first_decision(rules, *cards)).values.items():
            totals[move] += ways * value
    best, *others = sorted(totals, key=totals.__getitem__, reverse=True)
    return _shared_cell(best, next(m for m in (best, *others) if m not in _NOT_ALWAYS_ALLOWED))


def _ways_to_deal(cards: Sequence[Card], decks: int) -> int:
    left = [count * decks for count in count_by_points(DECK)]
    first, second, up_card = (POINTS[card] - 1 for card in cards)
    left[up_card] -= 1
    return left[first] * (left[second] - (first == second))


def _row_of(hand: Hand, can_split: bool) -> str:
    if can_split:
        return f"pair-{_rank_of(hand.cards[0])}"
    kind, totals = ("soft", _SOFT) if hand.is_soft else ("hard", _HARD)
    return f"{kind}-{min(max(hand.total, totals[0]), totals[-1])}"


def _rank_of(card: Card) -> str:
    return "T" if card[0] in "JQK" else card[0]
