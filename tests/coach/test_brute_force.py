"""The coach against a search that tries every hole card and every draw, on tiny shoes."""

import random
from functools import cache

import pytest
from msgspec.structs import replace

from helpers.scale import scaled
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


def brute_force(
    hand, up_card, unseen, hits_soft_17, payoff, discards=(), has_hole=True, has_blackjacks=True
):
    """The values of staying, hitting, and taking just one card. `payoff` takes both totals.

    A shoe is the unseen cards, any hole card among them, and then the discards.
    """

    def worlds(shoe):
        """Each equally likely hole card, with the shoe that goes with it."""
        first, then = shoe
        if not has_hole:
            return [((), shoe)]
        return [((h,), (rest, then)) for h, rest in draws(first) if not is_blackjack((up_card, h))]

    def is_blackjack(cards):
        return has_blackjacks and (len(cards), total(cards)) == (2, 21)

    def next_cards(shoe):
        first, then = shoe
        return [(c, (rest, then)) for c, rest in draws(first)] or [
            (c, ((), r)) for c, r in draws(then)
        ]

    @cache
    def dealer(cards, shoe, player):
        if total(cards) < 17 or (hits_soft_17 and total(cards) == 17 and sum(cards) == 7):
            return mean(dealer(tuple(sorted((*cards, c))), s, player) for c, s in next_cards(shoe))
        return -1 if is_blackjack(cards) else payoff(player, total(cards))

    @cache
    def stay(cards, shoe):
        if total(cards) > 21:
            return payoff(total(cards), 0)
        return mean(dealer((up_card, *hole), rest, total(cards)) for hole, rest in worlds(shoe))

    @cache
    def best(cards, shoe):
        if total(cards) >= 21:
            return stay(cards, shoe)
        return max(stay(cards, shoe), hit(cards, shoe, best))

    def hit(cards, shoe, then):
        return mean(
            then(tuple(sorted((*cards, card))), (tuple(sorted((*hole, *left))), discarded))
            for hole, rest in worlds(shoe)
            for card, (left, discarded) in next_cards(rest)
        )

    shoe = (unseen, discards)
    return stay(hand, shoe), hit(hand, shoe, best), hit(hand, shoe, stay)


def casino_payoff(player, dealer):
    return -1 if player > 21 else 1 if dealer > 21 else (player > dealer) - (player < dealer)


def tiny_position(seed):
    chance = random.Random(seed)
    hand = chance.choice(["T2", "A5", "96", "A7", "47", "T7"])
    unseen = tuple(sorted([10, 10, 9, 8, *(chance.randint(1, 10) for _ in range(8))]))
    return hand, RANKS[seed % 10], unseen


def advice_with(table, unseen, discards=()):
    view = table.view()
    unseen, discards = (tuple(map(cards.count, range(1, 11))) for cards in (unseen, discards))
    return advise(replace(view, shoe=replace(view.shoe, unseen=unseen, discards=discards)))


def points(ranks):
    return tuple(RANKS.index(rank) + 1 for rank in ranks)


@pytest.mark.parametrize("has_hole", [True, False])
@pytest.mark.parametrize("left", [12, 4, 2, 1, 0], ids=lambda left: f"{left} unseen")
@pytest.mark.parametrize("seed", range(scaled(5, 20)))
def test_casino_values_however_few_cards_are_left(seed, left, has_hole):
    hand, up_card, cards = tiny_position(seed)
    # The 9 is sure to be a hole card that makes no blackjack.
    order = [9, *random.Random(seed).sample(cards, len(cards))]
    unseen, discards = (
        tuple(sorted(c)) for c in (order[: left + has_hole], order[left + has_hole :])
    )
    hits_soft_17 = seed >= 10
    table = casino(
        hand, up_card + "7", hits_soft_17=hits_soft_17, hole_card=has_hole, surrender=False
    )
    advice = advice_with(table.play("decline") if up_card == "A" else table, unseen, discards)
    position = (points(hand), *points(up_card), unseen, hits_soft_17)
    stay, hit, once = brute_force(*position, casino_payoff, discards, has_hole)
    assert advice.values == pytest.approx({"stay": stay, "hit": hit, "double": 2 * once}, abs=1e-12)
    assert (advice.approximate, sum(advice.dealer_odds)) == (set(), pytest.approx(1))


@pytest.mark.parametrize("double", ["any", "9-11"])
@pytest.mark.parametrize(("pair", "up_card"), [("8", "T"), ("8", "A"), ("A", "A"), ("7", "6")])
def test_a_split_without_a_hole_card(pair, up_card, double):
    unseen = (1, 2, 3, 4, 7, 8, 9, 9, 10, 10, 10, 10, 10)
    table = casino(pair * 2, up_card + "7", hole_card=False, max_hands=2, double=double)
    advice = advice_with(table.play("decline") if up_card == "A" else table, unseen)

    def best_play(hand, rest):
        stay, hit, once = brute_force(hand, *points(up_card), rest, False, casino_payoff, (), False)
        if pair == "A" or total(hand) == 21:
            return stay
        may_double = double == "any" or (1 not in hand and 9 <= sum(hand) <= 11)
        return max(stay, hit, 2 * once if may_double else -9)

    one_hand = mean(best_play((*points(pair), card), rest) for card, rest in draws(unseen))
    assert advice.values["split"] == pytest.approx(
        2 * one_hand, abs=1e-4 if advice.approximate else 1e-12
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


def share_beside(*others):
    def share(player, dealer):
        totals = [each for each in (*others, player, dealer) if each <= 21]
        return (player == max(totals)) / totals.count(max(totals))

    return share


@pytest.mark.parametrize("rival", ["earlier on 18", "earlier on 21", "later on 21"])
@pytest.mark.parametrize("left", [12, 4, 2, 1, 0], ids=lambda left: f"{left} unseen")
@pytest.mark.parametrize(("seed", "up_card"), list(enumerate("ATATAT269")))
def test_the_last_to_act_where_21_stays(seed, up_card, left, rival):
    hand, _, cards = tiny_position(seed)
    # The first card makes 21 with an ace or a ten, and is the hole card if no other is unseen.
    order = [10 if up_card == "A" else 1, *random.Random(seed).sample(cards, len(cards))]
    unseen, discards = (tuple(sorted(c)) for c in (order[: left + 1], order[left + 1 :]))
    seats = {"earlier on 18": ("T8", hand), "earlier on 21": ("AK", hand)}.get(rival, (hand, "AK"))
    table = classic(*seats, up_card + "7", decks=2, twenty_one="stays")
    advice = advice_with(table.play("stay") if "18" in rival else table, unseen, discards)

    position = (points(hand), *points(up_card), unseen, False, share_beside(int(rival[-2:])))
    stay, hit, _ = brute_force(*position, discards, has_blackjacks=False)
    assert advice.values == pytest.approx({"stay": stay, "hit": hit}, abs=1e-12)
    assert (advice.approximate, sum(advice.dealer_odds)) == (set(), pytest.approx(1))


@pytest.mark.parametrize(("twenty_one", "share"), [("wins", 0), ("stays", 1 / 2)])
def test_a_later_seat_that_is_sure_to_reach_21_ties_only_where_21_stays(twenty_one, share):
    table = classic("T8", "99", "T7", twenty_one=twenty_one)
    advice = advice_with(table, unseen=(3,) * 20)
    assert advice.values == pytest.approx({"stay": 0, "hit": share or 1})
