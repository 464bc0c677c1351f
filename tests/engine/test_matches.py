import pytest
from msgspec.structs import replace

from helpers.tables import casino, classic, key, played
from hotseat_blackjack.engine import IllegalMoveError, InvalidValueError
from hotseat_blackjack.engine.shoe import Shoe


def winners(table):
    return [player.name for player in table.match_winners]


def test_the_first_to_that_many_outright_wins_takes_a_classic_match():
    table = classic("AK", "95", "T7", draws="A9AK5K" + "A9TK57", match=2, penetration=90)
    assert [player.name for player in table.view().at_match_point] == ["Ada"]
    table = table.deal(key())
    assert (table.scores[0].ties, winners(table)) == (1, [])
    table = table.deal(key())
    assert (winners(table), table.shoe_is_finished) == (["Ada"], True)
    with pytest.raises(IllegalMoveError, match="match is over"):
        table.deal(key())


def test_the_dealer_can_take_it_and_a_rematch_carries_on_only_the_matches_won():
    table = classic("T9", "AK", match=1).rematch(key(), ["AS", "9S", "KS", "9H"])
    assert [(p.score.wins, p.matches_won) for p in table.competitors] == [(1, 1), (0, 1)]
    with pytest.raises(IllegalMoveError, match="only follow a match"):
        classic("T9", "AK").rematch(key())


@pytest.mark.parametrize(("second", "names", "won"), [("T6", ["Ada"], 1), ("T8", ["Ada", "Bo"], 0)])
def test_the_most_chips_take_a_casino_match_and_equals_share_it(second, names, won):
    table = played(casino("T9", second, "T7", match=1), "stay stay")
    assert (winners(table), table.players[0].matches_won) == (names, won)
    assert table.rematch(key()).purses[0].chips == 100_000


def test_a_match_has_no_new_chips_and_ends_early_when_all_are_out():
    table = played(casino("T6", "T9", "T7", draws="K", bet=500, match=5), "double stay")
    with pytest.raises(IllegalMoveError, match="no new chips"):
        table.rebuy(0)
    assert (winners(table), table.join("Cy").purses[2].chips) == ([], 100_000)
    table = casino("T6", "T7", draws="K", bet=500, match=5).play("double")
    assert (winners(table), table.house_took_everything) == (["Ada"], True)
    assert (table.match_ended_early, table.players[0].matches_won) == (True, 0)


def test_a_match_that_ends_early_goes_to_the_most_chips_even_of_one_who_is_away():
    table = casino("T6", "TT", "T7", draws="TTT6T7", match=10, bet=None).deal(key(), [500, 10])
    table = played(played(table, "stay stay").deal(key(), [500, 10]), "stay stay")
    assert [purse.chips for purse in table.purses] == [0, 1020_00]
    assert [table.leaving_ends_the_match(seat) for seat in (0, 1)] == [False, True]
    assert (winners(table.leave(1)), table.leave(1).house_took_everything) == (["Bo"], False)


def test_only_someone_who_has_bet_can_win():
    table = casino("T6", "T6", "T7", draws="TTT777", match=2, bet=None).deal(key(), [20, 40])
    table = played(table, "stay stay").join("Cy").deal(key(), [10, 10, None])
    table = played(table, "stay stay")
    assert [purse.chips for purse in table.purses] == [980_00, 960_00, 1000_00]
    assert (winners(table), table.match_ended_early) == (["Ada"], False)


def test_after_the_last_round_it_goes_to_those_at_the_table():
    table = casino("T9", "T6", "T7", draws="TT77" * 2, match=3, bet=None).deal(key(), [200, 100])
    table = played(table, "stay stay")
    assert [table.leads_the_match(seat) for seat in (0, 1)] == [True, False]
    table = table.leave(0).deal(key(), [10]).play("stay").deal(key(), [10]).play("stay")
    assert winners(table) == ["Bo"]


def test_a_casino_match_goes_by_chips_and_not_by_hands():
    table = casino("T9", "T6", "T7", draws="TT97" + "TT97", match=3, bet=None)
    table = played(table.deal(key(), [100, 1]), "stay stay")
    for _ in range(2):
        table = table.deal(key(), [None, 1]).play("stay")
    assert ([score.wins for score in table.scores], winners(table)) == ([1, 2], ["Ada"])


def test_matches_won_survive_sitting_out_a_rematch():
    table = classic("AK", "T9", "T7", match=1).rename(0, "Adele").leave(0)
    table = table.rematch(key(), ["AS", "9S", "KS", "9H"]).join("Cy").join(" ADELE ")
    assert [(p.name, p.matches_won) for p in table.players] == [("Bo", 1), ("Cy", 0), ("Adele", 1)]
    assert len({player.entrant for player in table.players}) == 3


def test_nobody_wins_while_away_and_nobody_loses_a_won_match_by_leaving():
    table = played(casino("T9", "T6", "T7", draws="TT67", match=2), "stay stay").leave(0)
    table = table.deal(key(), [10]).play("stay")
    assert winners(table) == winners(table.join("Ada").leave(0)) == ["Bo"]


def test_a_player_keeps_their_identity_through_renaming_leaving_and_coming_back():
    table = classic("AK", "T9", "T7")
    first_round = table.round
    table = table.rename(0, " Ada  L ").leave(0).join("Cy").join("ADA l")
    assert table.names == ("Bo", "Cy", "Ada L")
    assert [score.wins for score in table.scores] == [0, 0, 1, 0]
    assert table.names_in(first_round) == ("Ada L", "Bo")
    assert table.join("").names[-1] == "Player 4"


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (lambda table: table.rename(0, "bo"), "both be called"),
        (lambda table: table.leave(1).rename(0, "Bo"), "both be called"),
        (lambda table: table.rename(0, " "), "Type the new name"),
        (lambda table: table.join("ada"), "both be called"),
        (lambda table: table.join("Dealer"), "belongs to the dealer"),
        (lambda table: table.join("C").join("D").join("E").join("F"), "table is full"),
        (lambda table: table.leave(2), "from 0 to 1"),
        (lambda _: casino("AK", "AQ", "T7", decks=1).join("Cy"), "at most 2"),
    ],
)
def test_a_wrong_name_or_seat_is_refused(action, cause):
    with pytest.raises(InvalidValueError, match=cause):
        action(classic("AK", "T9", "T7"))


def test_nobody_moves_in_mid_round_and_the_last_player_stays():
    running = classic("23", "T9", "T7")
    for action in (
        lambda: running.join("Cy"),
        lambda: running.leave(0),
        lambda: running.rename(0, "A"),
    ):
        with pytest.raises(IllegalMoveError, match="finished first"):
            action()
    with pytest.raises(IllegalMoveError, match="last player"):
        classic("AK", "T7").leave(0)


def test_a_game_remembers_twenty_people():
    table = classic("AK", "T7")
    for number in range(19):
        table = table.join(f"Guest {number}").leave(0)
    with pytest.raises(InvalidValueError, match="up to 20 people"):
        table.join("One more")
    assert table.join("Ada").scores[1].wins == 1


def test_going_broke_in_the_last_round_gives_the_match_to_one_who_is_away():
    table = casino("T7", "T9", "T7", draws="TT67" * 2, match=3, bet=None).deal(key(), [10, 100])
    table = played(table, "stay stay").leave(1)
    for _ in range(2):
        table = table.deal(key(), [500]).play("stay")
    assert [person.purse.chips for person in table.people] == [0, 1100_00]
    assert winners(table) == ["Bo"]
    assert not table.house_took_everything


def test_catching_up_keeps_the_broke_in_the_match():
    table = casino("T6", "T9", bet=500, chips=500, match=5, catch_up=True).play("stay")
    assert table.purses[0].chips == 100_00
    assert table.purses[0].net == -500_00
    assert table.purses[0].suggested_bet == 100
    assert not table.match_winners


def test_catching_up_gives_nothing_after_the_last_round_or_outside_a_match():
    for match in (1, None):
        table = casino("T6", "T9", bet=500, chips=500, match=match, catch_up=True).play("stay")
        assert table.purses[0].chips == 0


@pytest.mark.parametrize(("fewest", "start"), [(600, 600), (1100, 1000), (40, 100)])
def test_a_late_comer_starts_level_with_the_last(fewest, start):
    table = casino("T6", "T9", bet=None, chips=fewest, match=5, catch_up=True).join("Cy")
    assert table.purses[1].chips == start * 100
    assert table.purses[1].net == 0


def test_with_catching_up_a_player_who_left_cannot_win():
    table = casino("T6", "T9", "T9", bet=None, chips=500, match=2, catch_up=True)
    table = played(table.deal(key(), [1, 1]), "stay stay").leave(1)
    table = replace(table, shoe=Shoe.shuffled(key(), 6).stack(["TS", "TH", "6S", "9H"]))
    table = table.deal(key(), [499]).play("stay")
    assert [winner.name for winner in table.match_winners] == ["Ada"]
