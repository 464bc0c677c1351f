"""The coach's figures in words. A classic value is a share of the win; a casino one is chips."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

from ..coach.advice import EQUAL_WITHIN, Advice
from ..coach.chart import by_the_chart
from ..coach.spots import Spot
from ..coach.verdicts import Grade, Verdict
from ..engine import CasinoRules, ClassicRules, Move
from ..engine.casino import CasinoView
from ..engine.casino.chips import CHIP
from ..engine.round import Round
from ..engine.rules import Rules
from ..engine.view import AnyView
from .cards import pair_of, rank_with_article, total_words
from .language import N_, _, decimal, ngettext
from .moves import move_label
from .numbers import percent, short_percent, signed

_HINTS = {
    Move.HIT: N_("Hit: take another card."),
    Move.STAY: N_("Stay: take no more cards."),
    Move.DOUBLE: N_("Double: bet twice as much, for just one card."),
    Move.SPLIT: N_("Split: bet again and play two hands."),
    Move.SURRENDER: N_("Surrender: give up, and keep half your bet."),
    Move.INSURE: N_("Insure: bet on a dealer's blackjack."),
    Move.DECLINE: N_("Decline: take no insurance."),
}
_EVEN_MONEY_HINTS = {
    Move.INSURE: N_("Take even money: a sure win."),
    Move.DECLINE: N_("Decline even money: play for the full payout."),
}
_VERDICTS = {
    Grade.BEST: N_("%(name)s was right: %(move)s on %(position)s."),
    Grade.CHART: N_(
        "%(name)s followed the chart: %(move)s on %(position)s. "
        "With the cards seen, %(best)s was better."
    ),
    Grade.CLOSE: N_("%(name)s chose %(move)s on %(position)s: too close to call against %(best)s."),
    Grade.MISTAKE: N_(
        "%(name)s chose %(move)s on %(position)s. %(best)s was better, by %(cost)s on average."
    ),
}
_NEARLY_BEST_BY_THE_CHART = N_(
    "%(name)s followed the chart: %(move)s on %(position)s. "
    "With the cards seen, %(best)s was a shade better."
)
_A_SHADE = 0.05


class Bar(NamedTuple):
    """A move's value as a bar on a scale from 0 to 100, and as a figure."""

    start: float
    length: float
    is_loss: bool
    figure: str


class Wording(ABC):
    def hint(self, view: AnyView, advice: Advice) -> str:
        """Return the best move in plain words, and the chart's if that is another."""
        hint = _((_EVEN_MONEY_HINTS if advice.is_even_money else _HINTS)[advice.best])
        charted = by_the_chart(view) if isinstance(view, CasinoView) else advice.best
        if charted is advice.best:
            return hint
        chart = move_label(charted)
        return _(
            "%(hint)s The chart says %(chart)s, but this is an exception.", hint=hint, chart=chart
        )

    def figures(self, advice: Advice) -> str:
        """Put the moves' values into words, and explain if two look equal but one is best."""
        best = advice.best
        for move, value in advice.values.items():
            if move is not best and self._figure(advice, move) == self._figure(advice, best):
                both = {"best": move_label(best), "other": move_label(move)}
                if advice.values[best] - value <= EQUAL_WITHIN:
                    return _("%(best)s and %(other)s are worth exactly the same.", **both)
                return _(
                    "%(best)s and %(other)s look level, but %(best)s is ahead by a hair.", **both
                )
        return self._values_in_words(advice)

    def verdict(self, verdict: Verdict, name: str, round: Round[Any], hand: str = "") -> str:
        """Put a verdict into words. `hand` is what to say in place of the total."""
        message = _VERDICTS[verdict.grade]
        if verdict.grade is Grade.CHART and verdict.cost < _A_SHADE * self._stake(verdict, round):
            message = _NEARLY_BEST_BY_THE_CHART
        return _(
            message,
            name=name,
            move=move_label(verdict.move),
            position=_position(verdict, round, hand),
            best=move_label(verdict.best),
            cost=self.cost(verdict.cost, verdict.approximate),
        )

    @property
    @abstractmethod
    def legend(self) -> str: ...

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
    @property
    def legend(self) -> str:
        return _("Each bar is that move's chance to win. A tie counts as a share of a win.")

    def bar(self, advice: Advice, move: Move) -> Bar:
        rough = "≈" if move in advice.approximate else ""
        return Bar(
            0, round(100 * advice.values[move], 1), False, rough + self._figure(advice, move)
        )

    def cost(self, amount: float, approximate: bool = False) -> str:
        if amount <= 0.005:
            return _("under 1%% of a win")
        if amount < 0.995:
            share = percent(amount)
            if approximate:
                return _("about %(share)s of a win", share=share)
            return _("%(share)s of a win", share=share)
        wins = decimal(amount, 2)
        if approximate:
            return ngettext("about %(num)s win", "about %(num)s wins", amount, num=wins)
        return ngettext("%(wins)s win", "%(wins)s wins", amount, wins=wins)

    def _figure(self, advice: Advice, move: Move) -> str:
        return short_percent(advice.hedged(advice.values[move]))

    def _values_in_words(self, advice: Advice) -> str:
        hit, stay = (percent(advice.hedged(advice.values[m])) for m in (Move.HIT, Move.STAY))
        return _(
            "Chance to win, counting ties as shares: hit %(hit)s, stay %(stay)s.",
            hit=hit,
            stay=stay,
        )


class _InChips(Wording):
    @property
    def legend(self) -> str:
        return _("Each bar is the chips that move wins or loses on average, with best play after.")

    def bar(self, advice: Advice, move: Move) -> Bar:
        """Return a bar on a scale from losing the bet, on the left, to winning it."""
        value, rough = advice.values[move], "≈ " if move in advice.approximate else ""
        length = round(min(50 * abs(value), 50), 1)
        start = round(50 - length, 1) if value < 0 else 50
        return Bar(start, length, value < 0, rough + self._figure(advice, move))

    def cost(self, amount: float, approximate: bool = False) -> str:
        if 0 < amount < 0.005:
            return _("under %(chips)s chips", chips=decimal(0.01, 2))
        chips = decimal(amount, 1 if amount >= 1 else 2)
        if approximate:
            return ngettext("about %(num)s chip", "about %(num)s chips", amount, num=chips)
        return ngettext("%(num)s chip", "%(num)s chips", amount, num=chips)

    def _figure(self, advice: Advice, move: Move) -> str:
        return signed(advice.values[move] * advice.stake, 1 if advice.stake >= 10 else 2)

    def _values_in_words(self, advice: Advice) -> str:
        move = Move.INSURE if Move.INSURE in advice.values else advice.best
        chips = advice.values[move] * advice.stake
        amount = self.cost(abs(chips), move in advice.approximate)
        name = move_label(move)
        if move is Move.INSURE:
            name = _("Even money") if advice.is_even_money else _("Insurance")
        if chips >= 0:
            return _("%(move)s gains %(amount)s on average.", move=name, amount=amount)
        if move is Move.INSURE:
            return _("%(move)s loses %(amount)s on average.", move=name, amount=amount)
        return _(
            "%(move)s loses %(amount)s on average, the least of any move.", move=name, amount=amount
        )

    def _stake(self, verdict: Verdict, round: Round[Any]) -> float:
        return float(round.seats[verdict.seat][verdict.hand].bet / CHIP)


def wording_for(rules: Rules) -> Wording:
    return {ClassicRules.name: _InWins(), CasinoRules.name: _InChips()}[rules.name]


def spot_in_words(spot: Spot) -> str:
    return _against(_row_in_words(spot.row), spot.up_card)


def _row_in_words(row: str) -> str:
    match row.split("-"):
        case ["pair", rank]:
            return pair_of(rank)
        case ["soft", total]:
            return total_words(int(total), soft=True)
        case ["hard", "7"]:
            return _("hard 7 or less")
        case ["hard", "18"]:
            return _("hard 18 or more")
    return _("hard %(total)s", total=row.removeprefix("hard-"))


def _position(verdict: Verdict, round: Round[Any], hand: str) -> str:
    if verdict.spot and verdict.spot.startswith("pair"):
        return spot_in_words(Spot.named(verdict.spot))
    moved = round.decisions_at(verdict.seat, verdict.hand)[verdict.step]
    return _against(hand or total_words(moved.total, moved.soft), round.dealer.cards[0])


def _against(hand: str, up_card: str) -> str:
    return _("%(hand)s against %(card)s", hand=hand, card=rank_with_article(up_card))
