import subprocess
import sys

import pytest
import threadpoolctl
from msgspec.structs import replace

from helpers.tables import casino, classic
from hotseat_blackjack.coach import advise
from hotseat_blackjack.coach.counting import hi_lo
from hotseat_blackjack.engine import Move


def split(hand="88", **options):
    advice = advise(casino(hand, "67", **options).view())
    return advice.values["split"], "split" in advice.approximate


def test_insurance_is_worth_the_side_bet_alone():
    values = advise(casino("T9", "A7", decks=1).view()).values
    assert values == pytest.approx({"insure": 0.5 * (3 * 15 / 49 - 1), "decline": 0})


def test_only_a_split_that_can_be_resplit_is_approximate():
    assert (split(max_hands=2)[1], split()[1], split("AA")[1]) == (False, True, False)


def test_a_split_is_worth_only_what_the_player_can_pay_for():
    assert split(chips=20) == split(max_hands=2, double_after_split=False)
    one_double, is_approximate = split(chips=30, max_hands=2)
    assert split(chips=20)[0] < one_double < split(chips=40, max_hands=2)[0]
    assert is_approximate
    assert split(chips=40, max_hands=2) == split(max_hands=2)


def test_the_bust_chance_knows_that_the_hole_card_makes_no_21():
    assert advise(classic("T2", "67").view()).bust_chance == pytest.approx(15 / 49)
    assert advise(classic("T2", "A7").view()).bust_chance == pytest.approx(15 / 48)


def test_equal_moves_are_both_best_and_stay_is_marked():
    advice = replace(advise(classic("T2", "67").view()), values={Move.HIT: 0.25, Move.STAY: 0.25})
    assert advice.best == "stay"
    assert (advice.judge(Move.HIT).best, advice.judge(Move.HIT).cost) == ("hit", 0)


def test_a_mistake_costs_chips_in_proportion_to_the_bet():
    advice = advise(casino("65", "67", bet=100).view())
    assert advice.judge(Move.HIT).cost == pytest.approx(
        100 * (advice.values["double"] - advice.values["hit"])
    )


@pytest.mark.parametrize("deal", [classic, casino])
def test_with_only_the_hole_card_unseen_the_coach_counts_on_the_discards(deal):
    view = deal("T2", "67", decks=1).view()
    shoe = replace(view.shoe, unseen=(0,) * 6 + (1, 0, 0, 0), discards=view.shoe.unseen)
    advice = advise(replace(view, shoe=shoe))
    assert {"hit", "stay"} <= advice.approximate
    assert 0.15 < advice.bust_chance < 0.45


def test_hi_lo_counts_the_cards_that_were_shown():
    count = hi_lo(classic("25", "36", "K4", penetration=75).view().shoe.unseen)
    assert count == (3, pytest.approx(3 * 52 / 47))


def test_numpy_uses_one_thread():
    advise(classic("T2", "67").view())
    assert {pool["num_threads"] for pool in threadpoolctl.threadpool_info()} == {1}


def test_a_table_without_the_coach_never_loads_numpy(tmp_path):
    code = f"""
import sys, hotseat_blackjack
client = hotseat_blackjack.create_app({{"DATA_DIR": {str(tmp_path)!r}}}).test_client()
print(client.post("/new", follow_redirects=True).status_code, "numpy" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "200 False\n"
