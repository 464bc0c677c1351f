"""Pits a strategy against the dealer for many rounds."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count, islice
from random import Random
from typing import Any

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
from .engine.casino import CasinoTable
from .engine.casino.chips import CHIP, Purse
from .engine.classic import ClassicTable
from .engine.errors import Refusal, check_range
from .engine.shoe import KEY_BYTES
from .game.game import AnyTable
from .narration.cards import card_text, display_hand

__all__ = ["Result", "simulate"]

Strategy = Callable[[Any], Move | str]
_ROUNDS = range(1, 1_000_000_001)
_CLASSIC_SHARES: dict[Outcome | None, float] = {Outcome.WIN: 1.0, Outcome.TIE: 0.5}


@dataclass(frozen=True)
class Result:
    rounds: int
    mean: float
    """Casino: the net gain per unit bet. Classic: the share of the win."""
    standard_error: float
    """Of the mean. One round gives no estimate, so it is then infinite."""


def simulate(
    strategy: Strategy, rules: ClassicRules | CasinoRules, rounds: int = 10_000, seed: int = 0
) -> Result:
    """One seat, a flat bet, and never short of chips. The same seed gives the same shoes.

    `strategy(view)` returns a move or its name. Under an ace it is first asked about insurance;
    any answer but "insure" declines.
    """
    check_range("The number of rounds", rounds, _ROUNDS)
    if not isinstance(rules, ClassicRules | CasinoRules):
        raise InvalidValueError(f"The rules must be ClassicRules or CasinoRules, not {rules!r}.")
    total = squares = 0.0
    for gain in islice(_gains(strategy, replace(rules, match=None), Random(seed)), rounds):
        total, squares = total + gain, squares + gain * gain
    mean = total / rounds
    variance = max(squares - total * mean, 0) / (rounds - 1) if rounds > 1 else math.inf
    return Result(rounds, mean, math.sqrt(variance / rounds))


def _gains(
    strategy: Strategy, rules: ClassicRules | CasinoRules, chance: Random
) -> Iterator[float]:
    table: AnyTable | None = None
    for number in count(1):
        table = _next_round(table, rules, chance.randbytes(KEY_BYTES))
        while table.round.turn:
            table = _played(table, strategy, number)
        if isinstance(table, CasinoTable):
            yield sum(hand.net for hand in table.round.seats[0]) / CHIP
        else:
            yield _CLASSIC_SHARES.get(table.round.seats[0][0].outcome, 0.0)


def _next_round(table: AnyTable | None, rules: ClassicRules | CasinoRules, key: bytes) -> AnyTable:
    if table is None or table.deal_refusal() is Refusal.TABLE_FULL:
        if isinstance(rules, ClassicRules):
            return ClassicTable.start([""], rules, key)
        table = CasinoTable.start([""], rules, key)
    if isinstance(table, ClassicTable):
        return table.deal(key)
    topped_up = replace(table.players[0], purse=Purse())
    return replace(table, people=(topped_up,)).deal(key, [1])


def _played(table: AnyTable, strategy: Strategy, number: int) -> AnyTable:
    view = table.view()
    answer = strategy(view)
    try:
        move = Move.named(answer)
        declines = Move.DECLINE in view.moves and move is not Move.INSURE
        return table.play(Move.DECLINE if declines else move)
    except (IllegalMoveError, InvalidValueError) as error:
        hand, up_card = view.round.active_hand or Hand(), view.round.dealer.cards[0]
        where = f"Round {number}, {display_hand(hand)} against {card_text(up_card)}"
        error.args = (f"{where}: the strategy chose {str(answer)!r}. {error}",)
        raise
