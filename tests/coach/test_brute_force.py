"""The coach against a search that tries every hole card and every draw, on tiny shoes."""

import random
from functools import cache

import pytest
from msgspec.structs import replace

from helpers.tables import casino, classic
from hotseat_blackjack.coach import advise

RANKS = "A23456789T"


def total(hand):
    return sum(hand) + 10 if 1 in hand and sum(hand) <= 11 else sum(hand)


def draws(shoe):
    for index, card in enumerate(shoe):
        yield card, shoe[:index] + shoe[index + 1 :]


def mean(values):
    values = list(values)
    return sum(values) / len(values)


def brute_force(hand, up_card, unseen, hits_soft_17, payoff):
    """The values of staying, hitting, and taking just one card. `payoff` takes both totals."""

    def holes(shoe):
        return [(hole, rest) for hole, rest in draws(shoe) if total((up_card, hole)) != 21]

    def next_cards(shoe):
        """One entry for each equally likely pair of a hole card and a next card."""
        return [
            (card, tuple(sorted((hole, *left))))
            for hole, rest in holes(shoe)
            for card, left in draws(rest)
        ]

    @cache
    def dealer(cards, shoe, player):
        if total(cards) < 17 or (hits_soft_17 and total(cards) == 17 and sum(cards) == 7):
            return mean(dealer(tuple(sorted((*cards, c))), rest, player) for c, rest in draws(shoe))
        return payoff(player, total(cards))

    @cache
    def stay(cards, shoe):
        if total(cards) > 21:
            return payoff(total(cards), 0)
        return mean(dealer((up_card, hole), rest, total(cards)) for hole, rest in holes(shoe))

    @cache
    def best(cards, shoe):
        return (
            stay(cards, shoe)
            if total(cards) >= 21
            else max(stay(cards, shoe), hit(cards, shoe, best))
        )

    def hit(cards, shoe, then):
        return mean(then(tuple(sorted((*cards, card))), rest) for card, rest in next_cards(shoe))

    return stay(hand, unseen), hit(hand, unseen, best), hit(hand, unseen, stay)


def tiny_position(seed):
    chance = random.Random(seed)
    hand = chance.choice(["T2", "A5", "96", "A7", "47", "T7"])
    unseen = tuple(sorted([10, 10, 9, 8, *(chance.randint(1, 10) for _ in range(8))]))
    return hand, RANKS[seed % 10], unseen


def advice_with(table, unseen):
    view = table.view()
    counts = tuple(unseen.count(points) for points in range(1, 11))
    return advise(replace(view, shoe=replace(view.shoe, unseen=counts)))


def points(ranks):
    return tuple(RANKS.index(rank) + 1 for rank in ranks)


@pytest.mark.parametrize("seed", range(20))
def test_casino_values(seed):
    hand, up_card, unseen = tiny_position(seed)
    hits_soft_17 = seed >= 10

    def payoff(player, dealer):
        return -1 if player > 21 else 1 if dealer > 21 else (player > dealer) - (player < dealer)

    table = casino(hand, up_card + "7", hits_soft_17=hits_soft_17)
    values = advice_with(table.play("decline") if up_card == "A" else table, unseen).values
    stay, hit, once = brute_force(points(hand), *points(up_card), unseen, hits_soft_17, payoff)
    assert values == pytest.approx(
        {"stay": stay, "hit": hit, "double": 2 * once, "surrender": -0.5}, abs=1e-12
    )


@pytest.mark.parametrize("seed", range(20, 30))
def test_the_last_classic_seat_behind_two_players_on_18(seed):
    hand, up_card, unseen = tiny_position(seed)

    def share(player, dealer):
        if player >= 21:
            return float(player == 21)
        totals = [18, 18, player, dealer if dealer <= 21 else 0]
        return (player == max(totals)) / totals.count(max(totals))

    table = classic("T8", "99", hand, up_card + "7", decks=2).play("stay").play("stay")
    stay, hit, _ = brute_force(points(hand), *points(up_card), unseen, False, share)
    assert advice_with(table, unseen).values == pytest.approx({"stay": stay, "hit": hit}, abs=1e-12)
