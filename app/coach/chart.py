"""Basic strategy for a casino's rules, worked out by the coach one cell at a time."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from ..engine import CasinoRules, CasinoTable, Move
from ..engine.cards import ACE, DECK, POINTS, SUITS, TEN, Card, count_by_points
from ..engine.casino import CasinoView
from ..engine.errors import IllegalMoveError, InvalidValueError, Refusal
from ..engine.shoe import KEY_BYTES
from .advisers import advise
from .counting import hi_lo
from .spots import ALL_ROWS, SPOTS, UP_CARDS, Spot, hands_in

_NOT_ALWAYS_ALLOWED = (Move.DOUBLE, Move.SURRENDER)


class Cell(NamedTuple):
    move: Move
    otherwise: Move
    """The move where `move` is not allowed."""


class Appraisal(NamedTuple):
    """A spot, averaged over its hands."""

    chance: float
    """The chance that a round's first decision is at this spot."""
    true_count: float
    values: dict[Move, float]
    gain: float
    """What its hands add to a round's result with the best play, a dealer's blackjack included."""


Cards = tuple[int, ...]
"""How many aces, twos, ... tens."""
Chart = dict[str, tuple[Cell, ...]]
_shared_cell = cache(Cell)
# The options that matter allow 768 charts, and with shared cells each is a few kilobytes.
_charts: dict[CasinoRules, Chart] = {}
_gains: dict[CasinoRules, float] = {}


def is_ready(rules: CasinoRules) -> bool:
    return as_charted(rules) in _charts


def chart_for(rules: CasinoRules) -> Chart:
    """Return each row's cells, in the order of UP_CARDS. A new chart takes seconds."""
    rules = as_charted(rules)
    if rules not in _charts:
        shoe = full_shoe(rules.decks)
        _gains[rules] = sum(appraise(rules, spot, shoe).gain for spot in SPOTS)
        _charts[rules] = {r: tuple(_cell(rules, Spot(r, up)) for up in UP_CARDS) for r in ALL_ROWS}
    return _charts[rules]


def gain_without_blackjacks(rules: CasinoRules) -> float:
    """Return a round's average gain from all hands but blackjacks, with a fresh shoe."""
    chart_for(rules)
    return _gains[as_charted(rules)]


def by_the_chart(view: CasinoView) -> Move:
    """Return basic strategy's move for the hand to act at a casino table. It never insures."""
    if not isinstance(view, CasinoView):
        raise InvalidValueError("The chart is for casino tables. At this one, use advise(view).")
    hand, moves = view.round.active_hand, view.moves
    if hand is None:
        raise IllegalMoveError(Refusal.NO_ROUND)
    if Move.INSURE in moves:
        return Move.DECLINE
    spot = Spot.of(hand, view.round.dealer.cards[0], Move.SPLIT in moves)
    cell = _cell(as_charted(view.rules), spot)
    return cell.move if cell.move in moves else cell.otherwise


@lru_cache(maxsize=256)
def as_charted(rules: CasinoRules) -> CasinoRules:
    """Reset the options that change no decision, so that such rules share a chart."""
    usual = CasinoRules()
    return replace(
        rules, penetration=usual.penetration, payout=usual.payout, match=None, catch_up=False
    )


def first_decision(rules: CasinoRules, first: Card, second: Card, up_card: Card) -> CasinoView:
    """Deal these cards to a lone player from a full shoe, and decline any insurance."""
    table = dealt_alone(rules, (first, second), up_card)
    return (table.play(Move.DECLINE) if Move.DECLINE in table.legal_moves() else table).view()


def dealt_alone(rules: CasinoRules, cards: Sequence[Card], up_card: Card) -> CasinoTable:
    """Deal a lone player the first two `cards`, with the rest to come and no dealer's blackjack."""
    first, second, *to_come = cards
    seven = next(card for suit in SUITS if (card := f"7{suit}") not in (*cards, up_card))
    rest = (seven, *to_come) if rules.hole_card else (*to_come, seven)
    key = bytes(KEY_BYTES)
    return CasinoTable.start([""], rules, key, (first, up_card, second, *rest)).deal(key, [1])


def full_shoe(decks: int) -> Cards:
    return tuple(count * decks for count in count_by_points(DECK))


def chance_of(points: Sequence[int], shoe: Cards) -> float:
    """Return the chance that the next cards have these points, in this order."""
    chance = 1.0
    for gone, each in enumerate(points):
        chance *= (shoe[each - 1] - points[:gone].count(each)) / (sum(shoe) - gone)
    return chance


@lru_cache(maxsize=3000)
def chance_at(spot: Spot, decks: int) -> float:
    """Return the chance that a fresh shoe deals one of the spot's hands, and its up-card."""
    shoe, up_card = full_shoe(decks), POINTS[f"{spot.up_card}S"]
    return sum(
        (1 if a == b else 2) * chance_of([POINTS[f"{a}S"], POINTS[f"{b}S"], up_card], shoe)
        for a, b in hands_in(spot.row)
    )


@lru_cache(maxsize=3000)
def appraise(rules: CasinoRules, spot: Spot, shoe: Cards) -> Appraisal:
    """Return the coach's advice on each of the spot's two-card hands, dealt from `shoe`."""
    chance = count = best = 0.0
    values: dict[Move, float] = defaultdict(float)
    for a, b in hands_in(spot.row):
        cards = (f"{a}S", f"{b}H", f"{spot.up_card}D")
        points = [POINTS[card] for card in cards]
        orders = 1 if a == b else 2
        weight = orders * chance_of(points, shoe)
        if rules.hole_card and points[-1] in (ACE, TEN):
            peeked = orders * chance_of([*points, ACE + TEN - points[-1]], shoe)
            weight, best = weight - peeked, best - peeked
        unseen = tuple(held - gone for held, gone in zip(shoe, count_by_points(cards), strict=True))
        view = first_decision(rules, *cards)
        advice = advise(replace(view, shoe=replace(view.shoe, unseen=unseen)))
        chance += weight
        count += weight * hi_lo(unseen).true
        best += weight * advice.values[advice.best]
        for move, value in advice.values.items():
            values[move] += weight * value
    return Appraisal(chance, count / chance, {m: v / chance for m, v in values.items()}, best)


@lru_cache(maxsize=3000)
def _cell(rules: CasinoRules, spot: Spot) -> Cell:
    """Return the move with the best average over the row's hands, each weighted by its chance."""
    # A finished chart is never evicted, so use it rather than work the cell out again.
    if rules in _charts:
        return _charts[rules][spot.row][UP_CARDS.index(spot.up_card)]
    values = appraise(rules, spot, full_shoe(rules.decks)).values
    best, *others = sorted(values, key=values.__getitem__, reverse=True)
    return _shared_cell(best, next(m for m in (best, *others) if m not in _NOT_ALWAYS_ALLOWED))
