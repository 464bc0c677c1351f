import math

import pytest

from hotseat_blackjack.coach import advise
from hotseat_blackjack.engine import CasinoRules, ClassicRules, IllegalMoveError, InvalidValueError
from hotseat_blackjack.simulation import simulate


def like_the_dealer(view):
    return "hit" if view.round.active_hand.total < 17 else "stay"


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
