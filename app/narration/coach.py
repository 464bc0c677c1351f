"""The coach's figures in words. A classic value is a share of the win; a casino one is chips."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

from ..coach.advice import EQUAL_WITHIN, Advice
from ..coach.chart import Spot
from ..coach.verdicts import Grade, Verdict
from ..engine import CasinoRules, ClassicRules, Move
from ..engine.casino.chips import CHIP
from ..engine.round import Round
from ..engine.rules import Rules
from .cards import pair_of, rank_with_article, total_words
from .numbers import percent, signed

_DOING = {
    Move.HIT: "hitting",
    Move.STAY: "staying",
    Move.DOUBLE: "doubling",
    Move.SPLIT: "splitting",
    Move.SURRENDER: "surrendering",
    Move.INSURE: "insuring",
    Move.DECLINE: "declining",
}
_A_SHADE = 0.05


class Bar(NamedTuple):
    """A move's value as a bar on a scale from 0 to 100, and as a figure."""

    start: float
    length: float
    is_loss: bool
    figure: str


class Wording(ABC):
    legend: str

    def hint(self, advice: Advice) -> str:
        """With a word on why, if two values look the same and only one is called best."""
        best = advice.best
        for move, value in advice.values.items():
            if move is not best and self._figure(advice, move) == self._figure(advice, best):
                both = f"{_DOING[best].capitalize()} and {_DOING[move]}"
                if advice.values[best] - value <= EQUAL_WITHIN:
                    return f"{both} are worth exactly the same."
                return f"{both} look level, but {_DOING[best]} is ahead by a hair."
        return self._values_in_words(advice)

    def verdict(self, verdict: Verdict, name: str, round: Round[Any]) -> str:
        made = f"{name} chose to {verdict.move} on {_position(verdict, round)}."
        return f"{made} {self.grade(verdict, round)}"

    def grade(self, verdict: Verdict, round: Round[Any]) -> str:
        better = _DOING[verdict.best]
        match verdict.grade:
            case Grade.BEST:
                return "That was best."
            case Grade.CHART:
                is_slight = verdict.cost < _A_SHADE * self._stake(verdict, round)
                how = "a shade better" if is_slight else "better"
                return f"Right by the chart. With the cards already seen, {better} was {how}."
            case Grade.CLOSE:
                return f"That is too close to call against {better}."
            case Grade.MISTAKE:
                cost = self.cost(verdict.cost, verdict.approximate)
                return f"It was better to {verdict.best}. That cost {cost} on average."

    @abstractmethod
    def bar(self, advice: Advice, move: Move) -> Bar: ...

    @abstractmethod
    def cost(self, amount: float, approximate: bool = False) -> str: ...

    @abstractmethod
    def _figure(self, advice: Advice, move: Move) -> str: ...

    @abstractmethod
    def _values_in_words(self, advice: Advice) -> str: ...

    def _stake(self, verdict: Verdict, round: Round[Any]) -> float:
        return 1


class _InWins(Wording):
    legend = "The bar under each button is its share of the win: a tie between two counts as half."

    def bar(self, advice: Advice, move: Move) -> Bar:
        rough = "≈" if move in advice.approximate else ""
        return Bar(
            0, round(100 * advice.values[move], 1), False, rough + self._figure(advice, move)
        )

    def cost(self, amount: float, approximate: bool = False) -> str:
        if amount <= 0.005:
            return "under 1% of a win"
        about = "about " if approximate else ""
        return f"{about}{amount:.0%} of a win" if amount < 0.995 else f"{about}{amount:.2f} wins"

    def _figure(self, advice: Advice, move: Move) -> str:
        return percent(advice.hedged(advice.values[move]), under="<", over=">")

    def _values_in_words(self, advice: Advice) -> str:
        hit, stay = (percent(advice.hedged(advice.values[m])) for m in (Move.HIT, Move.STAY))
        return f"Chance to win: hit {hit}, stay {stay}."


class _InChips(Wording):
    legend = "The bar under each button is the chips won or lost on average, with best play after."

    def bar(self, advice: Advice, move: Move) -> Bar:
        """It runs from losing the bet, on the left, to winning it."""
        value, rough = advice.values[move], "≈ " if move in advice.approximate else ""
        length = round(min(50 * abs(value), 50), 1)
        start = round(50 - length, 1) if value < 0 else 50
        return Bar(start, length, value < 0, rough + self._figure(advice, move))

    def cost(self, amount: float, approximate: bool = False) -> str:
        if 0 < amount < 0.005:
            return "under 0.01 chips"
        return f"{'about ' if approximate else ''}{amount:.{1 if amount >= 1 else 2}f} chips"

    def _figure(self, advice: Advice, move: Move) -> str:
        return signed(advice.values[move] * advice.stake, 1 if advice.stake >= 10 else 2)

    def _values_in_words(self, advice: Advice) -> str:
        move = Move.INSURE if Move.INSURE in advice.values else advice.best
        chips = advice.values[move] * advice.stake
        amount = self.cost(abs(chips), move in advice.approximate)
        if move is Move.INSURE:
            offer = "Even money" if advice.is_even_money else "Insurance"
            return f"{offer} {'loses' if chips < 0 else 'gains'} {amount} on average."
        if chips < 0:
            return f"{move.capitalize()} loses {amount} on average, the least of any move."
        return f"{move.capitalize()} gains {amount} on average."

    def _stake(self, verdict: Verdict, round: Round[Any]) -> float:
        return float(round.seats[verdict.seat][verdict.hand].bet / CHIP)


def wording_for(rules: Rules) -> Wording:
    return {ClassicRules.name: _InWins(), CasinoRules.name: _InChips()}[rules.name]


def spot_in_words(spot: Spot) -> str:
    kind, which = spot.row.split("-")
    edges = {"hard-7": "hard 7 or less", "hard-18": "hard 18 or more"}
    hand = pair_of(which) if kind == "pair" else edges.get(spot.row, f"{kind} {which}")
    return f"{hand} against {rank_with_article(spot.up_card)}"


def _position(verdict: Verdict, round: Round[Any]) -> str:
    if verdict.spot and verdict.spot.startswith("pair"):
        return spot_in_words(Spot.named(verdict.spot))
    moved = round.decisions_at(verdict.seat, verdict.hand)[verdict.step]
    up_card = rank_with_article(round.dealer.cards[0])
    return f"{total_words(moved.total, moved.soft)} against {up_card}"
