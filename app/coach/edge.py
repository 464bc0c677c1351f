"""What a casino's rules cost a player."""

from ..engine import CasinoRules
from ..engine.cards import ACE, TEN
from .chart import Cards, chance_of, full_shoe, gain_without_blackjacks


def house_edge(rules: CasinoRules) -> float:
    """Return the share of the first bet lost on average, with a fresh shoe and best play."""
    return -gain_without_blackjacks(rules) - blackjack_gain(rules, full_shoe(rules.decks))


def blackjack_gain(rules: CasinoRules, shoe: Cards) -> float:
    """Return what the player's blackjacks add to a round's result, allowing for pushes."""
    paid, staked = rules.blackjack_pays
    unmatched = 2 * chance_of([ACE, TEN], shoe) - 4 * chance_of([ACE, TEN, ACE, TEN], shoe)
    return unmatched * paid / staked
