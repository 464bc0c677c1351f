import pytest

from hotseat_blackjack.coach import plays
from hotseat_blackjack.coach.chart import chart_for
from hotseat_blackjack.coach.edge import house_edge
from hotseat_blackjack.coach.spots import UP_CARDS
from hotseat_blackjack.coach.swings import outcome_of
from hotseat_blackjack.engine import CasinoRules

NO_SURRENDER = CasinoRules(surrender=False)
# Don Schlesinger's, for six decks, a dealer who stays on soft 17, and no surrender.
ILLUSTRIOUS_18 = {
    "insurance": 3,
    "hard-16 T stay": 0,
    "hard-15 T stay": 4,
    "pair-T 5 split": 5,
    "pair-T 6 split": 4,
    "hard-10 T double": 4,
    "hard-12 3 stay": 2,
    "hard-12 2 stay": 3,
    "hard-11 A double": 1,
    "hard-9 2 double": 1,
    "hard-10 A double": 4,
    "hard-9 7 double": 3,
    "hard-16 9 stay": 5,
    "hard-13 2 stay": -1,
    "hard-12 4 stay": 0,
    "hard-12 5 stay": -2,
    "hard-12 6 stay": -1,
    "hard-13 3 stay": -2,
}


@pytest.mark.parametrize(("rules", "percent"), [(CasinoRules(), 0.330), (NO_SURRENDER, 0.403)])
def test_the_house_edge_is_farmers(rules, percent):
    assert 100 * house_edge(rules) == pytest.approx(percent, abs=0.001)


def test_six_to_five_costs_three_tenths_of_each_blackjack_that_wins():
    wins = 2 * 24 * 96 / (312 * 311) * (1 - 2 * 23 * 95 / (310 * 309))
    extra = house_edge(CasinoRules(payout="6:5")) - house_edge(CasinoRules())
    assert extra == pytest.approx(0.3 * wins)


def test_no_hole_card_costs_about_a_ninth_of_a_point():
    european = CasinoRules(surrender=False, hole_card=False)
    assert 100 * (house_edge(european) - house_edge(NO_SURRENDER)) == pytest.approx(0.11, abs=0.01)


def test_each_of_the_illustrious_18_is_within_one():
    ours = {play.name: play.index for play in plays.plays_for(NO_SURRENDER)}
    assert {name: ours[name] for name in ILLUSTRIOUS_18} == pytest.approx(ILLUSTRIOUS_18, abs=1)


def test_the_most_valuable_come_first():
    listed = plays.plays_for(NO_SURRENDER)
    assert [play.name for play in listed[:2]] == ["insurance", "hard-16 T stay"]
    assert [play.value for play in listed] == sorted((p.value for p in listed), reverse=True)


def first_decisions(rules):
    return [play for play in plays.plays_for(rules) if not play.without_surrender]


def test_one_side_of_each_play_is_the_charts_move():
    chart = chart_for(CasinoRules())
    for play in first_decisions(CasinoRules())[1:]:
        charted = chart[play.spot.row][UP_CARDS.index(play.spot.up_card)].move
        assert charted in (play.move, play.below), play


def test_a_hand_best_surrendered_keeps_its_play_for_after_a_third_card():
    late = {play.name for play in plays.plays_for(CasinoRules()) if play.without_surrender}
    assert "hard-16 T stay" in late
    assert late.isdisjoint(play.name for play in first_decisions(CasinoRules()))


def test_the_edge_starts_at_the_houses_and_moves_half_a_point_a_count():
    steps = {step.true_count: step for step in plays.steps_for(NO_SURRENDER)}
    assert steps[0].advantage == pytest.approx(-house_edge(NO_SURRENDER), abs=1e-4)
    assert steps[1].advantage - steps[0].advantage == pytest.approx(0.005, abs=0.0005)
    assert sum(step.share for step in steps.values()) == pytest.approx(1)
    assert (steps[-5].bet, steps[0].bet, steps[10].bet) == (1, 1, 12)


@pytest.mark.parametrize(
    ("options", "wins"), [({}, True), ({"penetration": 0}, False), ({"payout": "6:5"}, False)]
)
def test_counting_needs_a_deep_shoe_and_a_fair_payout(options, wins):
    assert (outcome_of(plays.steps_for(CasinoRules(**options)), 100).mean > 0) == wins
