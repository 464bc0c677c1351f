"""Pits a strategy against the dealer for many rounds."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count, islice
from numbers import Integral
from random import Random
from typing import Any, TypeVar

from msgspec.structs import replace

from .engine import (
    CasinoRules,
    ClassicRules,
    Hand,
    IllegalMoveError,
    InvalidValueError,
    Move,
    Outcome,
)
from .engine.casino import CasinoTable, CasinoView
from .engine.casino.chips import BETS, BUY_IN, CHIP, Purse
from .engine.casino.payouts import BetHand
from .engine.classic import ClassicTable
from .engine.errors import Refusal, check_range
from .engine.round import Round
from .engine.shoe import KEY_BYTES
from .engine.view import ShoeView
from .narration.cards import card_text, display_hand

__all__ = ["Result", "simulate"]

Strategy = Callable[[Any], Move | str]
Betting = Callable[[CasinoView], int]
_TableT = TypeVar("_TableT", ClassicTable, CasinoTable)
_ROUNDS = range(1, 1_000_000_001)
_CLASSIC_SHARES: dict[Outcome | None, float] = {Outcome.WIN: 1.0, Outcome.TIE: 0.5}


@dataclass(frozen=True)
class Result:
    rounds: int
    mean: float
    """Casino: the net gain in units a round. Classic: the share of the win."""
    standard_error: float
    """The standard error of the mean. It is infinite after only one round."""
    mean_bet: float = 1.0
    """In units a round, before doubles, splits and insurance."""


def simulate(
    strategy: Strategy,
    rules: ClassicRules | CasinoRules,
    rounds: int = 10_000,
    seed: int = 0,
    bet: Betting | None = None,
) -> Result:
    """Play one seat that is never short of chips. The same seed gives the same shoes.

    `strategy(view)` returns a move or its name. Under an ace it is first asked about insurance;
    any answer but "insure" declines.

    `bet(view)` is asked before each casino round for 0 to 500 whole units; with 0 the round is
    played for nothing. Without it, every bet is one unit.
    """
    check_range("The number of rounds", rounds, _ROUNDS)
    if not isinstance(rules, ClassicRules | CasinoRules):
        raise InvalidValueError(f"The rules must be ClassicRules or CasinoRules, not {rules!r}.")
    if bet is not None and isinstance(rules, ClassicRules):
        raise InvalidValueError("The classic game has no bets: use CasinoRules, or leave out bet=.")
    if bet is not None and not callable(bet):
        raise InvalidValueError(f"bet= must be a function, such as lambda view: 5, not {bet!r}.")
    rules, chance = replace(rules, match=None), Random(seed)
    if isinstance(rules, ClassicRules):
        played = _classic_rounds(strategy, rules, chance)
    else:
        played = _casino_rounds(strategy, rules, chance, bet)
    total = squares = staked = 0.0
    for units, gain in islice(played, rounds):
        total, squares, staked = total + gain, squares + gain * gain, staked + units
    mean = total / rounds
    variance = max(squares - total * mean, 0) / (rounds - 1) if rounds > 1 else math.inf
    return Result(rounds, mean, math.sqrt(variance / rounds), staked / rounds)


def _classic_rounds(
    strategy: Strategy, rules: ClassicRules, chance: Random
) -> Iterator[tuple[int, float]]:
    table: ClassicTable | None = None
    for number in count(1):
        key = chance.randbytes(KEY_BYTES)
        if table is None or table.deal_refusal() is Refusal.TABLE_FULL:
            table = ClassicTable.start([""], rules, key)
        else:
            table = table.deal(key)
        while table.round.turn:
            table = _played(table, strategy, number)
        yield 1, _CLASSIC_SHARES.get(table.round.seats[0][0].outcome, 0.0)


def _casino_rounds(
    strategy: Strategy, rules: CasinoRules, chance: Random, bet: Betting | None
) -> Iterator[tuple[int, float]]:
    """Return each round's bet and net gain, in units."""
    table: CasinoTable | None = None
    for number in count(1):
        key = chance.randbytes(KEY_BYTES)
        if table is None or table.deal_refusal() is Refusal.TABLE_FULL:
            table = CasinoTable.start([""], rules, key)
        units = 1 if bet is None else _checked(bet(_before_the_deal(table)), number)
        # The engine needs a stake, so a round for nothing is played for one and not counted.
        stake = units or 1
        # As many bets as at a stake of one: more than any splits and doubles can take.
        topped_up = replace(table.people[0], purse=Purse(BUY_IN * stake))
        table = replace(table, people=(topped_up,)).deal(key, [stake])
        while table.round.turn:
            table = _played(table, strategy, number)
        yield units, sum([hand.net for hand in table.round.seats[0]]) / CHIP if units else 0.0


def _before_the_deal(table: CasinoTable) -> CasinoView:
    """Return the view to bet on. If a new shoe comes next, it shows no cards and no count."""
    if table.shoe.dealt and not table.shoe_is_finished:
        return table.view()
    undealt = replace(table.shoe, order=table.shoe.order[: table.shoe.size], dealt=0, discards=0)
    swept = Round[BetHand].empty(table.round.number, table.round.players)
    return replace(table.view(), shoe=ShoeView.of(undealt, None, finished=True), round=swept)


def _checked(units: object, number: int) -> int:
    if (
        isinstance(units, bool)
        or not isinstance(units, Integral)
        or not 0 <= int(units) <= BETS[-1]
    ):
        raise InvalidValueError(
            f"Round {number}: a bet must be a whole number from 0 to {BETS[-1]}, not {units!r}."
        )
    return int(units)


def _played(table: _TableT, strategy: Strategy, number: int) -> _TableT:
    view = table.view()
    answer = strategy(view)
    try:
        move = Move.named(answer)
        declines = Move.DECLINE in view.choices and move is not Move.INSURE
        return table.play(Move.DECLINE if declines else move)
    except (IllegalMoveError, InvalidValueError) as error:
        hand, up_card = view.round.active_hand or Hand(), view.round.dealer.cards[0]
        where = f"Round {number}, {display_hand(hand)} against {card_text(up_card)}"
        error.args = (f"{where}: the strategy chose {str(answer)!r}. {error}",)
        raise
