import pytest

from helpers.tables import NAMES, casino, key, played, story
from hotseat_blackjack.engine import CasinoRules, CasinoTable, IllegalMoveError, InvalidValueError


def net(table):
    assert table.round.over
    assert table.purses[0].chips - 100_000 == table.purses[0].net
    return table.purses[0].net / 100


def offered(table):
    return " ".join(table.legal_moves())


def ranks(table):
    return ["".join(card[0] for card in hand.cards) for hand in table.round.seats[0]]


@pytest.mark.parametrize(("payout", "won"), [("3:2", 7.5), ("6:5", 6)])
def test_a_blackjack_is_paid_exactly_and_the_other_player_still_acts(payout, won):
    table = casino("AK", "T9", "T7", bet=5, payout=payout)
    assert table.round.turn.seat == 1
    assert table.purses[0].chips == 99_500
    assert net(table.play("stay")) == won


def test_blackjack_against_blackjack_pushes():
    assert net(casino("AK", "AQ").play("decline")) == 0


@pytest.mark.parametrize("dealer", ["AQ", "A5"])
def test_an_insured_blackjack_is_even_money(dealer):
    table = casino("AK", dealer)
    assert table.view().offers_even_money
    assert net(table.play("insure")) == 10
    assert "Ada takes insurance. That is even money" in story(table.play("insure"))


def test_at_6_to_5_insurance_is_not_called_even_money():
    assert not casino("AK", "A5", payout="6:5").view().offers_even_money


def test_insurance_pays_two_to_one():
    table = casino("T9", "AK", bet=5).play("insure")
    assert net(table) == 0
    assert story(table).endswith(
        "Ada loses 5 chips: the dealer's blackjack beats 19. Ada's insurance pays 5 chips: 2 to 1."
    )


def test_insurance_is_lost_when_the_dealer_has_no_blackjack():
    assert net(played(casino("T9", "A7"), "insure stay")) == 5


def test_insurance_is_asked_in_seat_order_and_only_of_those_who_can_pay():
    table = casino("T9", "T8", "A7")
    assert (table.round.turn.seat, offered(table)) == (0, "insure decline")
    assert table.play("decline").round.turn.seat == 1
    assert offered(casino("T9", "A7", chips=14)) == "hit stay surrender"
    assert offered(casino("T9", "A7", chips=15)) == "insure decline"


def test_a_blackjack_under_a_ten_ends_the_round_at_the_peek():
    assert net(casino("77", "KA")) == -10


def test_a_double_takes_one_card_and_can_push():
    table = casino("65", "T6", draws="K5").play("double")
    assert (net(table), ranks(table), table.round.seats[0][0].bet) == (0, ["65K"], 2000)


def test_a_double_ends_the_hand_however_low():
    assert net(casino("23", "T7", draws="2").play("double")) == -20


def test_split_aces_get_one_card_each_and_21_is_no_blackjack():
    table = casino("AA", "T8", draws="K9").play("split")
    assert (net(table), ranks(table)) == (20, ["AK", "A9"])


def test_split_aces_are_never_resplit():
    assert ranks(casino("AA", "T8", draws="AA").play("split")) == ["AA", "AA"]


def test_the_first_split_hand_is_played_out_before_the_second_gets_a_card():
    table = casino("88", "9T", draws="6KA").play("split")
    assert ranks(table) == ["86", "8"]
    table = played(table, "hit stay")
    assert (net(table), ranks(table)) == (-10, ["86K", "8A"])


def test_a_resplit_hand_sits_directly_after_its_origin():
    table = played(casino("KQ", "T7", draws="J2"), "split split")
    assert ranks(table) == ["K2", "J", "Q"]


@pytest.mark.parametrize("max_hands", [2, 3, 4])
def test_splitting_stops_at_the_tables_limit(max_hands):
    table = casino("88", "T7", draws="888", max_hands=max_hands)
    table = played(table, "split " * (max_hands - 1))
    assert (ranks(table)[0], offered(table)) == ("88", "hit stay double")


@pytest.mark.parametrize(("hits_soft_17", "result"), [(False, 0), (True, -10)])
def test_soft_17_follows_the_table(hits_soft_17, result):
    table = casino("T7", "A6", draws="4", hits_soft_17=hits_soft_17)
    assert net(played(table, "decline stay")) == result


def test_after_a_hit_only_hit_and_stay_are_left():
    table = casino("66", "T7", draws="A")
    assert offered(table) == "hit stay double split surrender"
    assert offered(table.play("hit")) == "hit stay"


def test_options_and_an_empty_purse_take_moves_away():
    assert offered(casino("88", "T7", surrender=False)) == "hit stay double split"
    assert (
        offered(casino("88", "T7", draws="3", double_after_split=False).play("split")) == "hit stay"
    )
    assert offered(casino("88", "T7", chips=19)) == "hit stay surrender"


def test_surrender_gives_half_back_and_the_dealer_draws_nothing():
    table = casino("T6", "T2", bet=5).play("surrender")
    assert (net(table), table.round.dealer.total) == (-2.5, 12)


def test_a_bust_loses_even_if_the_dealer_busts():
    table = played(casino("T6", "T2", "T6", draws="KK"), "hit stay")
    assert [purse.net for purse in table.purses] == [-1000, 1000]


def test_a_hand_that_reaches_21_stays_by_itself():
    assert net(casino("T6", "T7", draws="5").play("hit")) == 10


def test_a_player_who_sits_out_gets_no_cards():
    table = CasinoTable.start(NAMES[:2], CasinoRules(), key(), ["TS", "9S", "8S", "7S"])
    table = table.deal(key(), [None, 10])
    assert table.round.seats[0] == ()
    assert table.round.seats[1][0].cards == ("TS", "8S")


@pytest.mark.parametrize("bets", [[None], [0], [-1], [501], [2.5], [10, 10]])
def test_wrong_bets_are_refused(bets):
    with pytest.raises(InvalidValueError):
        CasinoTable.start(["Ada"], CasinoRules(), key()).deal(key(), bets)


def test_a_rebuy_is_only_for_the_broke_and_is_no_winning():
    table = casino("T6", "T7", bet=500)
    with pytest.raises(IllegalMoveError, match="less than one"):
        table.play("stay").rebuy(0)
    purse = casino("T6", "T7", draws="K", bet=500).play("double").rebuy(0).purses[0]
    assert (purse.chips, purse.net, purse.rebuys) == (100_000, -100_000, 1)


def test_one_deck_seats_at_most_two():
    with pytest.raises(InvalidValueError, match="at most 2"):
        CasinoTable.start(NAMES[:3], CasinoRules(decks=1), key())


@pytest.mark.parametrize(
    ("hand", "up_card", "draws", "moves", "dealer", "result"),
    [
        ("65", "K", "KA", "double", "KA", -20),
        ("88", "A", "TTQ", "decline split stay stay", "AQ", -20),
        ("AK", "6", "5", "", "6", 15),
        ("AK", "T", "55", "", "T5", 15),
        ("T6", "A", "KK", "insure hit", "AK", 0),
        ("T6", "K", "A", "surrender", "K", -5),
        ("AK", "T", "A", "", "TA", 0),
        ("T6", "K", "5A", "hit", "KA", -10),
        ("T9", "5", "6K", "stay", "56K", -10),
    ],
)
def test_without_a_hole_card(hand, up_card, draws, moves, dealer, result):
    table = casino(hand, up_card + draws[0], draws=draws[1:], hole_card=False)
    assert not table.view().has_hole_card
    table = played(table, moves)
    assert (net(table), "".join(card[0] for card in table.round.dealer.cards)) == (result, dealer)
    assert "peeks" not in story(table)


def test_without_a_hole_card_there_is_no_surrender_to_an_ace():
    assert offered(casino("T6", "A7", hole_card=False).play("decline")) == "hit stay double"


@pytest.mark.parametrize(
    ("hand", "allowed"), [("62", False), ("63", True), ("65", True), ("66", False), ("A8", False)]
)
def test_doubling_on_9_to_11_only(hand, allowed):
    assert ("double" in offered(casino(hand, "67", double="9-11"))) == allowed
    after_split = casino(hand[0] * 2, "67", draws=hand[1], double="9-11").play("split")
    assert ("double" in offered(after_split)) == allowed


def test_lost_insurance_is_told_at_the_peek_but_even_money_is_not():
    table = played(casino("T9", "AK", "T8", "T7", "A7"), "insure insure decline insure")
    assert story(table).endswith(
        "The dealer peeks: no blackjack. Ada's insurance is lost. Di's insurance is lost. "
        "Bo has blackjack."
    )
