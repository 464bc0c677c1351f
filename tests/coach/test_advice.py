import subprocess
import sys

import pytest
import threadpoolctl
from markupsafe import Markup
from msgspec.structs import replace

from helpers.tables import casino, classic, key
from hotseat_blackjack.coach import advise
from hotseat_blackjack.coach.counting import hi_lo
from hotseat_blackjack.coach.reasons import reason_for
from hotseat_blackjack.coach.verdicts import judge
from hotseat_blackjack.engine import CasinoRules, ClassicRules, ClassicTable, Move, parse_cards
from hotseat_blackjack.narration.coach import wording_for
from hotseat_blackjack.narration.reasons import reason_in_words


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
    view = classic("T2", "67").view()
    advice = replace(advise(view), values={Move.HIT: 0.25, Move.STAY: 0.25})
    assert advice.best == "stay"
    assert (judge(view, advice, Move.HIT).best, judge(view, advice, Move.HIT).cost) == ("hit", 0)
    assert wording_for(view.rules).figures(advice) == "Stay and Hit are worth exactly the same."
    nearly = replace(advice, values={Move.HIT: 0.251, Move.STAY: 0.25})
    assert "Hit is ahead by a hair" in wording_for(view.rules).figures(nearly)


@pytest.mark.parametrize(
    ("table", "hint"),
    [
        (classic("T2", "T7"), "Hit: take another card."),
        (casino("T3", "47"), "Stay: take no more cards."),
        (
            casino("T2", "47"),
            "Hit: take another card. The chart says Stay, but this is an exception.",
        ),
        (casino("T9", "A7"), "Decline: take no insurance."),
        (casino("AT", "A7"), "Decline even money: play for the full payout."),
    ],
)
def test_a_hint_is_the_move_in_plain_words_and_owns_up_to_leaving_the_chart(table, hint):
    assert wording_for(table.rules).hint(table.view(), advise(table.view())) == hint


def test_the_chance_to_win_says_that_ties_are_shares():
    wording, advice = wording_for(ClassicRules()), advise(classic("69", "T8", "77").view())
    assert wording.figures(advice) == "Chance to win, counting ties as shares: hit 26%, stay 0%."


def test_a_verdict_keeps_a_names_markup():
    table = classic("69", "T8", "77")
    verdict = judge(table.view(), advise(table.view()), Move.STAY)
    name, round = Markup("<bdi>Ada</bdi>"), table.play("stay").round
    assert Markup.escape(wording_for(table.rules).verdict(verdict, name, round)) == (
        "<bdi>Ada</bdi> chose Stay on 15 against a seven. "
        "Hit was better, by about 26% of a win on average."
    )


def test_a_mistake_costs_chips_in_proportion_to_the_bet():
    view = casino("65", "67", bet=100).view()
    advice = advise(view)
    assert judge(view, advice, Move.HIT).cost == pytest.approx(
        100 * (advice.values["double"] - advice.values["hit"])
    )


def test_a_tiny_cost_is_not_about_under_something():
    assert wording_for(CasinoRules()).cost(0.001, approximate=True) == "under 0.01 chips"


def test_a_call_too_close_for_an_approximate_value_is_no_mistake():
    view = casino("88", "A7", decks=2, hits_soft_17=True, double_after_split=False)
    view = view.play("decline").view()
    grades = {move: judge(view, advise(view), Move(move)).grade for move in view.moves}
    assert {grades["split"], grades["surrender"]} == {"best", "close"}
    assert grades["hit"] == "mistake"


def test_an_empty_shoe_gives_no_false_certainty():
    stacked = parse_cards(
        "5C TD KH JD 4H JH QC TC 8D 4D TS 9H 8H AH 2S 6C 3D 2C QD AS 3H QS 4S 3S 2D 6D JC 9C 9D KD "
        "9S 5S 4C AC AD 6H TH 5H 8C 2H KC 5D 7D KS 8S 3C 7C 7H QH JS 6S 7S"
    )
    table = ClassicTable.start(["Ada", "Bo"], ClassicRules(penetration=90), key(), stacked)
    moves = "hit hit A A hit hit stay hit stay A hit stay hit stay A A hit A hit stay"
    for move in moves.split():
        table = table.deal(key()) if move == "A" else table.play(move)
    advice = advise(table.view())
    assert (advice.best, advice.approximate) == ("hit", set())
    assert advice.bust_chance == pytest.approx(0.67, abs=0.01)
    assert advice.values["hit"] >= 0.085
    reason = reason_in_words(reason_for(Move.HIT, table.view(), advice), table.names)
    assert reason.startswith("Ada has 20 and only the best hand wins")


def test_an_estimate_of_a_short_shoe_is_never_shown_as_certain():
    view = classic("T7", "T5", "T7").view()
    shoe = replace(view.shoe, unseen=(0,) * 9 + (2,), discards=view.shoe.unseen)
    advice = advise(replace(view, shoe=shoe))
    assert advice.values["hit"] == 0
    assert wording_for(view.rules).bar(advice, Move.HIT).figure == "≈<1%"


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
