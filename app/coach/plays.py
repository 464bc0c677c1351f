"""The plays that change with the Hi-Lo count, and what counting is worth.

The coach appraises every spot in three shoes: rich in small cards, fresh, and rich in tens and
aces. A parabola through the three gives each move's value at the counts between.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from statistics import NormalDist
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ..engine import CasinoRules, Move
from ..engine.cards import ACE, DECK, TEN
from ..engine.casino.payouts import INSURANCE_PAYS
from .chart import Cards, appraise, as_charted, chance_of, chart_for, full_shoe
from .counting import hi_lo
from .edge import blackjack_gain
from .spots import SPOTS, Spot

TOP_BET = 12
_PLAYS_LISTED = 40
_ADVANTAGE_FOR_A_UNIT = 0.0025
_WHOLE_COUNTS = range(-10, 11)
_INDEXES = [tenths / 10 for tenths in range(-60, 81)]
# Five small cards for four tens and an ace: a running count of 10, in a shoe of the same size.
_TILT = (1, -1, -1, -1, -1, -1, 0, 0, 0, 4)

_Curve = Callable[[float], float]


class Play(Struct, frozen=True):
    spot: Spot | None
    """None for insurance."""
    move: Move
    """The move at and above the index."""
    below: Move
    index: float
    """A true count, to one decimal."""
    value: float
    """Roughly what it adds to the chart's play, in smallest bets a round, with the spread."""
    without_surrender: bool = False
    """Whether it is only for hands that may not surrender, as after a third card."""

    @property
    def name(self) -> str:
        return f"{self.spot.row} {self.spot.up_card} {self.move}" if self.spot else "insurance"


class Step(NamedTuple):
    """The rounds that begin at a true count, to the nearest whole one."""

    true_count: int
    share: float
    advantage: float
    """The player's advantage, with the chart and the listed plays."""

    @property
    def bet(self) -> int:
        """Return the bet in units, in proportion to the advantage."""
        return min(max(round(self.advantage / _ADVANTAGE_FOR_A_UNIT), 1), TOP_BET)


class _Change(NamedTuple):
    play: Play
    gains: list[float]
    """The gain over the chart's move, for a round at each whole count."""


class _Study(NamedTuple):
    plays: tuple[Play, ...]
    gains: tuple[float, ...]
    """At each whole count, without the player's blackjacks: only those depend on the payout."""


_studies: dict[CasinoRules, _Study] = {}


def is_ready(rules: CasinoRules) -> bool:
    return as_charted(rules) in _studies


def plays_for(rules: CasinoRules) -> tuple[Play, ...]:
    """Return the plays, most valuable first. New rules take seconds."""
    return _study_of(rules).plays


def steps_for(rules: CasinoRules) -> list[Step]:
    return _steps(rules, _study_of(rules).gains)


def _study_of(rules: CasinoRules) -> _Study:
    rules = as_charted(rules)
    if rules not in _studies:
        _studies[rules] = _study(rules)
    return _studies[rules]


def _study(rules: CasinoRules) -> _Study:
    chart_for(rules)
    shoes = _shoes(rules.decks)
    changes = [_insurance(rules.decks), *(c for spot in SPOTS for c in _changes_at(rules, spot))]
    charted_gains = _across(shoes, partial(_gain_by_the_chart, rules))
    steps = _steps(rules, charted_gains)

    def worth(change: _Change) -> float:
        return sum(s.share * s.bet * gain for s, gain in zip(steps, change.gains, strict=True))

    listed = sorted(changes, key=worth, reverse=True)[:_PLAYS_LISTED]
    return _Study(
        plays=tuple(replace(change.play, value=worth(change)) for change in listed),
        gains=tuple(map(sum, zip(charted_gains, *(c.gains for c in listed), strict=True))),
    )


def _steps(rules: CasinoRules, gains: Sequence[float]) -> list[Step]:
    blackjacks = _across(_shoes(rules.decks), partial(blackjack_gain, rules))
    return [
        Step(count, _share_of_rounds(count, rules), gain + blackjack)
        for count, gain, blackjack in zip(_WHOLE_COUNTS, gains, blackjacks, strict=True)
    ]


def _gain_by_the_chart(rules: CasinoRules, shoe: Cards) -> float:
    """Return each spot's best gain in this shoe, less what a fresh shoe's move gives up there."""
    gain = 0.0
    for spot in SPOTS:
        here, fresh = appraise(rules, spot, shoe), appraise(rules, spot, full_shoe(rules.decks))
        charted = max(fresh.values, key=fresh.values.__getitem__)
        gain += here.gain - here.chance * (max(here.values.values()) - here.values[charted])
    return gain


def _changes_at(rules: CasinoRules, spot: Spot) -> Iterator[_Change]:
    shoes = _shoes(rules.decks)
    _, fresh, _ = appraisals = [appraise(rules, spot, shoe) for shoe in shoes]
    counts = [appraisal.true_count for appraisal in appraisals]
    curves = {m: _parabola(counts, [a.values[m] for a in appraisals]) for m in fresh.values}
    chances = _across(shoes, lambda shoe: appraise(rules, spot, shoe).chance)

    def changes(moves: Sequence[Move]) -> Iterator[_Change]:
        best = [(max(moves, key=lambda move: curves[move](at)), at) for at in _INDEXES]
        for (below, _), (move, index) in pairwise(best):
            if move is not below:
                charted, other = sorted((move, below), key=fresh.values.__getitem__, reverse=True)
                gains = [
                    chance * max(curves[other](count) - curves[charted](count), 0)
                    for count, chance in zip(_WHOLE_COUNTS, chances, strict=True)
                ]
                yield _Change(Play(spot, move, below, index, 0.0), gains)

    yield from changes(list(curves))
    # A total that is best surrendered must still be played when it comes in three cards.
    if spot.row.startswith("hard") and Move.SURRENDER in curves:
        for play, gains in changes([Move.HIT, Move.STAY]):
            if curves[Move.SURRENDER](play.index) > curves[play.move](play.index):
                yield _Change(replace(play, without_surrender=True), gains)


def _insurance(decks: int) -> _Change:
    shoes = _shoes(decks)
    unseen = [(shoe[0] - 1, *shoe[1:]) for shoe in shoes]
    half_bets = [(INSURANCE_PAYS + 1) * chance_of([TEN], cards) - 1 for cards in unseen]
    value = _parabola([hi_lo(cards).true for cards in unseen], half_bets)
    chances = _across(shoes, partial(chance_of, [ACE]))
    index = next(at for at in _INDEXES if value(at) >= 0)
    gains = [c * max(value(at), 0) / 2 for at, c in zip(_WHOLE_COUNTS, chances, strict=True)]
    return _Change(Play(None, Move.INSURE, Move.DECLINE, index, 0.0), gains)


def _shoes(decks: int) -> list[Cards]:
    """Return three shoes, with true counts of about −6, 0 and +6."""
    swaps = round(0.6 * decks)
    return [
        tuple(held + times * change for held, change in zip(full_shoe(decks), _TILT, strict=True))
        for times in (-swaps, 0, swaps)
    ]


def _across(shoes: Sequence[Cards], measure: Callable[[Cards], float]) -> list[float]:
    """Measure the three shoes, and interpolate a value for each whole count."""
    curve = _parabola([hi_lo(shoe).true for shoe in shoes], [measure(shoe) for shoe in shoes])
    return [curve(count) for count in _WHOLE_COUNTS]


def _parabola(xs: Sequence[float], ys: Sequence[float]) -> _Curve:
    (x0, x1, x2), (y0, y1, y2) = xs, ys
    slope = (y1 - y0) / (x1 - x0)
    bend = ((y2 - y1) / (x2 - x1) - slope) / (x2 - x0)
    return lambda x: y0 + (x - x0) * (slope + bend * (x - x1))


def _share_of_rounds(count: int, rules: CasinoRules) -> float:
    """Return the share of rounds that begin at this count.

    The count is taken to be normally distributed at each depth. The end counts include all beyond
    them.
    """
    low = count - 0.5 if count > _WHOLE_COUNTS[0] else -math.inf
    high = count + 0.5 if count < _WHOLE_COUNTS[-1] else math.inf
    size, counted = rules.decks * len(DECK), 40 / len(DECK)
    depths = range(0, max(size * rules.penetration // 100, 1), 5)  # about a round apart
    share = float(count == 0)  # the first round
    for dealt in depths[1:]:
        spread = len(DECK) * math.sqrt(counted * dealt / ((size - 1) * (size - dealt)))
        share += NormalDist(0, spread).cdf(high) - NormalDist(0, spread).cdf(low)
    return share / len(depths)
