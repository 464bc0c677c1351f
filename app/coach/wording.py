"""The coach's figures in words. A classic value is a share of the win; a casino one is chips."""

from typing import NamedTuple, Protocol

from ..engine import CasinoRules, ClassicRules, Move
from ..engine.rules import Rules
from ..narration import percent, signed
from .advice import Advice, Verdict


class Bar(NamedTuple):
    """A move's value as a bar on a scale from 0 to 100, and as a figure."""

    start: float
    length: float
    is_loss: bool
    figure: str


class Wording(Protocol):
    legend: str

    def bar(self, advice: Advice, move: Move) -> Bar: ...

    def hint(self, advice: Advice) -> str: ...

    def cost(self, amount: float) -> str: ...

    def verdict(self, verdict: Verdict, name: str) -> str:
        if verdict.move is verdict.best:
            return f"Coach: {name} chose to {verdict.move}, the best move."
        about = "about " if verdict.approximate else ""
        return (
            f"Coach: {name} chose to {verdict.move}, but it was better to {verdict.best}. "
            f"That cost {about}{self.cost(verdict.cost)} on average."
        )


class _InWins(Wording):
    legend = "Each bar is the expected share of the win: a tie between two counts as half."

    def bar(self, advice: Advice, move: Move) -> Bar:
        share, rough = advice.values[move], "≈" if move in advice.approximate else ""
        return Bar(0, round(100 * share, 1), False, rough + percent(share, under="<", over=">"))

    def hint(self, advice: Advice) -> str:
        hit, stay = percent(advice.values[Move.HIT]), percent(advice.values[Move.STAY])
        return f"Chance to win: hit {hit}, stay {stay}."

    def cost(self, amount: float) -> str:
        return f"{percent(amount)} of a win" if amount < 0.995 else f"{amount:.2f} wins"


class _InChips(Wording):
    legend = "Each bar is the chips gained or lost on average, with the best play afterwards."

    def bar(self, advice: Advice, move: Move) -> Bar:
        """It runs from losing the bet, on the left, to winning it."""
        value, rough = advice.values[move], "≈ " if move in advice.approximate else ""
        length = round(min(50 * abs(value), 50), 1)
        figure = rough + signed(value * advice.stake, 1 if advice.stake >= 10 else 2)
        return Bar(round(50 - length, 1) if value < 0 else 50, length, value < 0, figure)

    def hint(self, advice: Advice) -> str:
        move = Move.INSURE if Move.INSURE in advice.values else advice.best
        chips = advice.values[move] * advice.stake
        amount = ("about " if move in advice.approximate else "") + self.cost(abs(chips))
        if move is Move.INSURE:
            offer = "Even money" if advice.is_even_money else "Insurance"
            return f"{offer} {'loses' if chips < 0 else 'gains'} {amount} on average."
        if chips < 0:
            return f"{move.capitalize()} loses {amount} on average, the least of any move."
        return f"{move.capitalize()} gains {amount} on average."

    def cost(self, amount: float) -> str:
        if 0 < amount < 0.005:
            return "under 0.01 chips"
        return f"{amount:.{1 if amount >= 1 else 2}f} chips"


def wording_for(rules: Rules) -> Wording:
    return {ClassicRules.name: _InWins(), CasinoRules.name: _InChips()}[rules.name]
