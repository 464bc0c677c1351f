import itertools
import math

import numpy as np
import pytest

from helpers.scale import scaled
from hotseat_blackjack.coach import advise, true_count
from hotseat_blackjack.engine import CasinoRules, ClassicRules, IllegalMoveError, InvalidValueError
from hotseat_blackjack.simulation import Result, simulate


def like_the_dealer(view):
    return "hit" if view.round.active_hand.total < 17 else "stay"


def bold(view):
    """Makes every kind of move."""
    total = view.round.active_hand.total
    wishes = {"insure": True, "split": True, "double": total in (10, 11), "surrender": total == 16}
    wished = (move for move, wish in wishes.items() if wish and move in view.moves)
    return next(wished, like_the_dealer(view))


@pytest.mark.parametrize(
    ("rules", "mean", "standard_error"),
    [
        (CasinoRules(), -0.095, 0.062397284016466444),
        (
            CasinoRules(decks=1, penetration=90, payout="6:5"),
            -0.21174999999999994,
            0.056809203106927234,
        ),
        (
            CasinoRules(decks=2, penetration=0, hole_card=False, hits_soft_17=True),
            -0.24,
            0.06038514647483243,
        ),
        (ClassicRules(), 0.42875, 0.023510699185487365),
    ],
)
def test_a_seed_gives_what_it_gave_in_release_338d0c9(rules, mean, standard_error):
    assert simulate(bold, rules, 400, 7) == Result(400, mean, standard_error)


@pytest.mark.parametrize("rules", [ClassicRules(), CasinoRules(match=3)], ids=lambda r: r.name)
def test_a_seed_gives_the_same_result_and_another_seed_another(rules):
    first, again, other = (simulate(like_the_dealer, rules, rounds=200, seed=s) for s in (1, 1, 2))
    assert (first == again, first == other, first.rounds) == (True, False, 200)


def test_a_hopeless_strategy_is_never_short_of_chips(monkeypatch):
    monkeypatch.setattr("hotseat_blackjack.engine.table.MAX_ROUNDS", 1900)
    result = simulate(lambda view: "double", CasinoRules(), rounds=2000, seed=1)
    assert result.mean * result.rounds < -1100
    assert result.standard_error == pytest.approx(1.7 / math.sqrt(2000), rel=0.1)


def test_a_classic_result_is_the_share_that_the_coach_expects():
    def stay(view):
        assert not hasattr(view, "hole_card")
        expected.append(advise(view).values["stay"])
        return "stay"

    expected = []
    result = simulate(stay, ClassicRules(), rounds=500, seed=3)
    dealt_21 = (500 - len(expected)) / 2
    assert abs(result.mean - (sum(expected) + dealt_21) / 500) < 3 * result.standard_error < 0.07


def test_insurance_is_taken_only_when_asked_for():
    def insuring(view):
        return "insure" if "insure" in view.moves else like_the_dealer(view)

    results = {simulate(s, CasinoRules(), rounds=200, seed=1) for s in (insuring, like_the_dealer)}
    assert len(results) == 2


@pytest.mark.parametrize(
    ("move", "error"), [("split", IllegalMoveError), ("jump", InvalidValueError)]
)
def test_a_wrong_move_names_the_round_and_the_position(move, error):
    with pytest.raises(
        error, match=rf"Round 1, \S+ \S+ \(.*\) against \S+: .* chose '{move}'\. \w"
    ):
        simulate(lambda view: move, CasinoRules(), seed=1)


@pytest.mark.parametrize(
    "arguments", [(ClassicRules(), 0), ("casino", 10), (CasinoRules(decks=0), 9)]
)
def test_wrong_arguments_are_refused(arguments):
    with pytest.raises(InvalidValueError):
        simulate(like_the_dealer, *arguments)


def test_the_highest_bet_is_never_short_of_chips():
    def greedy(view):
        staked.append(sum(hand.bet for hand in view.round.seats[0]))
        return next(m for m in ("insure", "split", "double", "stay") if m in view.moves)

    staked = []
    flat = simulate(greedy, CasinoRules(), 600, 1)
    high = simulate(greedy, CasinoRules(), 600, 1, bet=lambda view: 500)
    assert max(staked) == 7 * 500_00  # Four hands, three of them doubled already.
    assert (high.mean, high.standard_error, high.mean_bet) == pytest.approx(
        (500 * flat.mean, 500 * flat.standard_error, 500)
    )


def test_a_round_for_nothing_is_played_and_not_counted():
    def betting(*units):
        bets = itertools.cycle(units)
        return simulate(bold, CasinoRules(), 200, 1, bet=lambda view: next(bets))

    flat, odd, even = simulate(bold, CasinoRules(), 200, 1), betting(1, 0), betting(0, np.int64(3))
    assert odd.mean + even.mean / 3 == pytest.approx(flat.mean)
    assert (odd.mean_bet, even.mean_bet) == (0.5, 1.5)
    assert (betting(0), betting(1)) == (Result(200, 0, 0, 0), flat)


@pytest.mark.parametrize("penetration", scaled([90], [0, 50, 90]))
def test_a_bet_sees_the_shoe_that_its_round_is_dealt_from(penetration, monkeypatch):
    def bet(view):
        before.append(view)
        return 1

    def strategy(view):
        first_decisions.setdefault(len(before) - 1, view)
        return bold(view)

    monkeypatch.setattr("hotseat_blackjack.engine.table.MAX_ROUNDS", 97)
    before, first_decisions = [], {}
    simulate(strategy, CasinoRules(decks=1, penetration=penetration), 400, 1, bet=bet)
    assert len(before) == 400
    for number, dealt in first_decisions.items():
        view = before[number]
        assert view.shoe.finished == dealt.round.events[0].shuffled
        if view.shoe.finished:
            assert (view.shoe.unseen, view.shoe.remaining) == ((4,) * 9 + (16,), 52)
            assert (true_count(view), any(view.shoe.discards), view.shoe.ran_dry) == (0, 0, False)
            assert (view.round.seats, view.round.dealer.cards, view.round.events) == (((),), (), ())
        else:
            assert view.round.dealer.cards
            assert sum(view.shoe.unseen) == sum(dealt.shoe.unseen) + 3


@pytest.mark.parametrize("wrong", [-1, 501, 2.5, "3", None, True])
def test_a_wrong_bet_names_the_round(wrong):
    bets = iter([1, 0, wrong])
    with pytest.raises(InvalidValueError, match=f"Round 3: .* from 0 to 500, not {wrong!r}"):
        simulate(bold, CasinoRules(), bet=lambda view: next(bets))


@pytest.mark.parametrize(
    ("rules", "bet", "cause"),
    [(ClassicRules(), lambda view: 1, "classic game has no bets"), (CasinoRules(), 5, "function")],
)
def test_betting_needs_a_casino_and_a_function(rules, bet, cause):
    with pytest.raises(InvalidValueError, match=cause):
        simulate(bold, rules, bet=bet)
