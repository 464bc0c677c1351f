import pickle
import subprocess
import sys

import pytest
from msgspec.structs import replace

from helpers.tables import classic, key, played, story
from hotseat_blackjack.engine import (
    CasinoRules,
    CasinoTable,
    ClassicRules,
    ClassicTable,
    Hand,
    IllegalMoveError,
    InvalidValueError,
)
from hotseat_blackjack.engine.errors import Fault, Refusal
from hotseat_blackjack.narration import display_hand
from hotseat_blackjack.narration.errors import explain


def outcomes(table):
    return " ".join(
        [hands[0].outcome for hands in table.round.seats] + [table.round.dealer.outcome]
    )


def test_21_on_the_deal_wins_at_once():
    table = classic("AK", "95", "T7")
    assert outcomes(table) == "win lose lose"
    assert story(table).endswith(
        "The dealer turns over the seven of spades. Ada wins: 21 on the deal."
    )


def test_a_player_and_the_dealer_dealt_21_tie():
    table = classic("AK", "95", "AQ")
    assert outcomes(table) == "tie lose tie"
    assert story(table).endswith("Ada and the dealer tie: 21 on the deal.")


def test_the_dealer_dealt_21_wins():
    assert outcomes(classic("T9", "95", "TA")) == "lose lose win"


def test_hitting_to_21_wins_before_anyone_else_acts():
    table = classic("56", "TT", "T6", draws="T").play("hit")
    assert outcomes(table) == "win lose lose"
    assert len(table.round.dealer.cards) == 2
    assert story(table).endswith("Ada wins: hitting 21 wins at once.")


def test_a_safe_hit_keeps_the_turn_and_the_hole_card_down():
    table = classic("23", "TT", "T7", draws="4").play("hit")
    assert table.round.turn.seat == 0
    assert len(table.round.dealer.cards) == 1


def test_a_bust_loses_and_the_turn_passes():
    table = classic("T6", "T8", "T7", draws="K").play("hit")
    assert table.round.turn.seat == 1
    table = table.play("stay")
    assert outcomes(table) == "bust win lose"
    assert story(table) == (
        "Round 1: the cards are shuffled and dealt. "
        "Ada draws the king of spades and busts with 26. "
        "Bo stays on 18. The dealer turns over the seven of spades. The dealer must stay on 17. "
        "Bo wins: 18 is closest to 21."
    )


def test_when_every_player_busts_the_dealer_wins_without_drawing():
    table = played(classic("T6", "97", "T6", draws="KQ"), "hit hit")
    assert outcomes(table) == "bust bust win"
    assert table.round.dealer.total == 16


def test_equal_totals_tie_when_the_dealer_busts():
    table = played(classic("T9", "9T", "T6", draws="8"), "stay stay")
    assert outcomes(table) == "tie tie bust"
    assert [(score.wins, score.ties) for score in table.scores] == [(0, 1), (0, 1), (0, 0)]


def test_aces_count_one_or_eleven_for_players_and_the_dealer():
    table = played(classic("AA", "T8", "A4", draws="A675"), "hit hit stay stay")
    assert display_hand(table.round.seats[0][0]) == "A♠ A♦ A♣ 6♠ (soft 19)"
    assert table.round.dealer.total == 17
    assert outcomes(table) == "win lose lose"


def test_a_soft_hand_turns_hard_instead_of_busting():
    table = played(classic("5A", "T8", "T7", draws="A5"), "hit hit")
    hand = table.round.active_hand
    assert (table.round.turn.seat, hand.total, hand.is_soft) == (0, 12, False)


def test_the_dealer_stays_on_soft_17_even_when_behind():
    table = played(classic("TT", "A6"), "stay")
    assert outcomes(table) == "win lose"
    assert "The dealer must stay on soft 17." in story(table)


def test_a_dealer_who_draws_to_21_wins():
    assert story(played(classic("TT", "T6", draws="5"), "stay")).endswith(
        "The dealer wins: 21 is the best total there is."
    )


@pytest.mark.parametrize(
    ("hands", "draws", "moves", "expected"),
    [
        ("AK 95 T7", "7", "hit", "tie tie lose"),
        ("56 TT T6", "T5", "hit stay", "tie lose tie"),
        ("T9 95 TA", "7", "stay hit", "lose tie tie"),
        ("AK AQ T2", "5", "", "tie tie lose"),
        ("T6 97 TA", "KQ", "hit hit", "bust bust win"),
    ],
)
def test_everyone_plays_where_21_stays(hands, draws, moves, expected):
    table = played(classic(*hands.split(), draws=draws, twenty_one="stays"), moves)
    assert outcomes(table) == expected


def test_a_21_that_stays_is_told_dealt_or_drawn():
    table = classic("95", "AK", "T2", draws="75", twenty_one="stays").play("hit")
    assert story(table) == (
        "Round 1: the cards are shuffled and dealt. Bo's 21 stays by itself. "
        "Ada draws the seven of spades and has 21. Ada's 21 stays by itself. "
        "The dealer turns over the two of spades. The dealer must draw on 12: the five of hearts. "
        "The dealer must stay on 17. Ada and Bo tie: 21 is the best total there is."
    )


def test_where_21_stays_the_dealers_stays_hidden_until_its_turn():
    table = classic("AK", "95", "TA", twenty_one="stays")
    assert (table.round.turn.seat, len(table.round.dealer.cards)) == (1, 1)


@pytest.mark.parametrize(
    ("wins", "last_round", "best"),
    [
        ((1, 2), ("T9", "95", "TA"), ["Bo"]),
        ((1, 1), ("T9", "95", "TA"), ["Ada", "Bo"]),
        ((0, 0), ("T9", "95", "TA"), []),
        ((2, 1), ("AK", "95", "T7"), []),
        ((2, 1), ("T9", "95", "T7"), []),
    ],
)
def test_the_best_players_are_named_when_the_dealer_takes_the_match(wins, last_round, best):
    table = classic(*last_round, match=1)
    people = (replace(p, score=replace(p.score, wins=wins[p.id])) for p in table.people)
    table = replace(table, people=tuple(people))
    assert [player.name for player in table.best_players] == best
    assert table.view().best_players == table.best_players


def test_a_streak_counts_outright_wins_in_a_row():
    score = classic("AK", "T7").scores[0]
    for outcome, won in [("win", True), ("tie", False), ("win", True), ("bust", False)]:
        score = score.after([Hand(("TS", "9S"), outcome=outcome)], won)
    assert (score.wins, score.ties, score.busts, score.twenty_ones) == (3, 1, 1, 1)
    assert (score.streak, score.longest_streak) == (0, 2)


def test_a_move_leaves_the_table_it_was_made_on_alone():
    table = classic("23", "T7", draws="4")
    assert table.play("hit") != table
    assert table == classic("23", "T7", draws="4")


def test_refusals_give_their_reason():
    with pytest.raises(IllegalMoveError, match="finished first"):
        classic("23", "T7").deal(key())
    with pytest.raises(IllegalMoveError, match="No round"):
        classic("AK", "T7").play("hit")
    with pytest.raises(IllegalMoveError, match="rules do not allow"):
        classic("56", "T7").play("double")


def test_a_table_ends_after_100000_rounds():
    table = classic("AK", "T7")
    last = replace(table, round=replace(table.round, number=99_999)).deal(key())
    while not last.round.over:
        last = last.play("stay")
    with pytest.raises(IllegalMoveError, match="new game"):
        last.deal(key())


@pytest.mark.parametrize(
    ("names", "options", "cause"),
    [
        ([], {}, "from 1 to 5"),
        ("ABCDEF", {}, "from 1 to 5"),
        ("AB", {"decks": 9}, "from 1 to 8"),
        ("AB", {"penetration": 91}, "from 0 to 90"),
        ("AB", {"twenty_one": "loses"}, "must be wins or stays"),
        ("Aa", {}, "both be called"),
    ],
)
def test_a_table_outside_the_limits_is_refused(names, options, cause):
    with pytest.raises(InvalidValueError, match=cause):
        ClassicTable.start(list(names), ClassicRules(**options), key())


def test_the_engine_loads_neither_flask_nor_numpy():
    code = "import sys, hotseat_blackjack.engine; print({'flask', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (lambda: classic("23", "T7").play("jump"), "must be hit or stay or .* not 'jump'"),
        (lambda: classic("23", "T7").play(None), "not None"),
        (lambda: classic("AK", "T7", penetration=50).deal("key"), "must be bytes.* not str"),
        (lambda: classic("AK", "T7").deal(key(), [10]), "no bets"),
        (lambda: ClassicTable.start(["Ada"], ClassicRules(), "k" * 32), "must be bytes"),
        (lambda: ClassicTable.start([7], ClassicRules(), key()), "name must be str"),
        (lambda: ClassicTable.start(["Ada"], ClassicRules(), key(), ["ZZ"]), "not a card"),
        (lambda: ClassicTable.start(["Ada"], CasinoRules(), key()), "must be ClassicRules"),
        (lambda: CasinoTable.start(["Ada"], ClassicRules(), key()), "CasinoRules, not Classic"),
        (lambda: CasinoTable.start(["Ada"], CasinoRules(surrender="no"), key()), "True or False"),
    ],
)
def test_a_malformed_argument_raises_the_documented_error(action, cause):
    with pytest.raises(InvalidValueError, match=cause):
        action()


@pytest.mark.parametrize("cause", [*Refusal, *Fault])
def test_every_code_has_a_sentence(cause):
    values = dict.fromkeys(["most", "length", "name", "bet", "chips", "word", "card", "wanted"], 1)
    assert explain(cause, values | {"held": 0}).endswith(".")


def test_errors_cross_between_processes():
    for error in (
        IllegalMoveError(Refusal.NO_ROUND),
        InvalidValueError(Fault.NAME_TAKEN, name="A"),
    ):
        copy = pickle.loads(pickle.dumps(error))
        assert (str(copy), vars(copy)) == (str(error), vars(error))
