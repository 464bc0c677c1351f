"""Computer players, and playing alone against them."""

import json
import subprocess
import sys
from random import Random

import pytest
from msgspec.structs import replace

from helpers.guests import browser_beside, guests_of
from helpers.tables import in_deal_order, key, with_other_hidden_cards
from hotseat_blackjack import check
from hotseat_blackjack.coach.advice import CoachMode
from hotseat_blackjack.engine import CasinoRules, CasinoTable, ClassicRules, ClassicTable, Move
from hotseat_blackjack.game.bests import Bests
from hotseat_blackjack.game.game import Game
from hotseat_blackjack.game.saved_games import MOST_RECORD_HOLDERS, SavedGames
from hotseat_blackjack.testing import Players


def computers(page):
    return [seat["data-seat"] for seat in page.soup.select("[data-seat][data-computer]")]


def names(page):
    return [" ".join(name.text.split()) for name in page.soup.select(".plate h2")]


def rounds(players):
    return players.client.get("/history.json").json["rounds"]


@pytest.mark.parametrize(
    ("chips", "lead", "match", "bet"),
    [
        (1000, 1000, None, 100),
        (997.5, 1000, None, 99),
        (5, 1000, None, 1),
        (9000, 1000, None, 500),
        (0.5, 1000, None, 100),  # with new chips
        (0.5, 1000, 5, None),
        (900, 1200, 5, 90),
        (900, 1200.5, 1, 301),
        (900, 920, 1, 90),
        (900, 900, 1, 90),
        (900, 2000, 1, 500),
        (200.5, 1000, 1, 200),
    ],
)
def test_a_computers_bet(chips, lead, match, bet):
    cards = in_deal_order(["T9", "T9", "97"])
    table = CasinoTable.start(["Ada", "Bo"], CasinoRules(match=match), key(), cards, [1])
    people = [
        replace(each, has_played=True, purse=replace(each.purse, chips=int(held * 100)))
        for each, held in zip(table.people, (lead, chips), strict=True)
    ]
    hands = replace(table, people=tuple(people)).deal(key(), [10, None]).round.seats[1]
    assert (hands[0].bet / 100 if hands else None) == bet


def test_a_casino_computer_plays_by_the_chart_in_the_same_step_and_never_insures(seated):
    players = seated("T9", "65", "A7", draws="29", rules="casino", computers=1, coach="after")
    players.bet(10)
    assert players.decline().to_act == "1"
    page = players.stay()
    assert page.text(".headline") == "Ada wins: 19 beats the dealer's 18."
    assert page.values("data-verdict") == ["best"]
    [_own, theirs] = rounds(players)[0]["hands"]
    assert theirs["moves"] == ["decline", "hit", "hit"]
    assert theirs["verdicts"] == []


def test_a_classic_computer_takes_the_coachs_move_and_is_shown_making_it(seated):
    page = seated("T9", "T8", "T7", draws="2", computers=1).stay()
    assert page.outcomes(2) == ["win"]
    calls = page.soup.select(".call")
    assert [call.text for call in calls] == ["Hit", "Stay"]
    assert int(calls[0]["data-turns"]) <= int(calls[1]["data-at"])


def test_a_computer_cannot_see_hidden_cards():
    cards = in_deal_order(["T2", "T3", "4T"])
    table = ClassicTable.start(["Ada", "Bo"], ClassicRules(), key(), cards, [1])
    others = [with_other_hidden_cards(table, Random(seed)) for seed in range(10)]
    games = [Game.at(each, CoachMode.OFF).play(Move.STAY) for each in others]
    assert len({game.table.round.moves_at(1, 0)[0] for game in games}) == 1


def test_a_computer_in_the_first_seat_moves_with_the_deal(seated):
    players = seated("T9", "T8", "T7", computers=1, match=1, twenty_one="stays")
    players.finish_round()
    players.join("Cy")
    players.leave(1)
    assert computers(players.page) == ["1"]
    assert players.rematch().to_act != "1"  # a new shuffle may end the round on the deal


def test_computers_have_default_names_in_the_readers_language(players):
    page = players.start(seats=4, computers=2, name4="Hal")
    assert names(page) == ["Player 1", "Player 2", "Computer 1", "Hal"]
    assert computers(page) == ["3", "4"]
    players.submit("language", language="es")
    assert names(players.look())[2] == "Máquina 1"
    players.finish_round()
    assert "Máquina 1" in players.join("máquina 1").alert


def test_a_table_keeps_a_person(players):
    assert "has to be a person" in players.start(seats=2, computers=2).alert
    players.start(seats=2, computers=1, rules="casino")
    assert "last person" in players.leave(1).notice
    assert names(players.leave(2)) == ["Player 1"]
    assert computers(players.submit("join", computer="yes")) == ["2"]


def test_a_computer_cannot_take_the_name_of_someone_who_left(seated):
    players = seated("T9", "T8", "T7", rules="casino")
    players.leave(2)
    assert players.submit("join", computer="yes", name="bo").status == 400


def test_a_computer_that_left_comes_back_by_its_name(players):
    players.start(seats=2, computers=1, rules="casino", name2="Hal")
    players.leave(2)
    assert names(players.submit("join", computer="yes", name="hal")) == ["Player 1", "Hal"]


def test_a_game_in_which_only_a_computer_has_moved_is_unplayed():
    table = ClassicTable.start(
        ["Hal", "Ada"], ClassicRules(), key(), in_deal_order(["T9", "T8", "T7"]), [0]
    )
    assert Game.at(table, CoachMode.OFF).table.is_untouched


def test_a_computer_at_the_table_after_the_last_round_beats_someone_who_left(seated):
    more = "".join(card[0] for card in in_deal_order(["T7", "T6", "T8"]))
    players = seated("T7", "TT", "T7", "T8", draws=more + "2", rules="casino", computers=1, match=2)
    players.bet(500, 500)
    players.finish_round()
    players.leave(2)
    players.bet(500)
    assert players.finish_round().winners == ["2"]


def test_someone_who_sits_out_can_go_on_without_the_absent_if_a_computer_bets(make_app):
    host = Players(make_app(PATIENCE=0).test_client())
    host.start(seats=3, computers=1, rules="casino")
    guests_of(host, 2)
    host.bet(None)
    assert host.submit("skip").cards(3)


def test_the_set_up_form_keeps_a_lobbys_computers(players):
    players.submit("lobby")
    players.submit("join", computer="yes")
    players.submit("join", name="Ada")
    page = players.look("/new")
    assert page.field("computers") == "1"
    assert page.field("name1") == "Ada"


def test_a_match_ends_early_once_every_person_is_out(seated):
    more = "".join(card[0] for card in in_deal_order(["T7", "T9", "T8"]))
    players = seated("T7", "T9", "T8", draws=more, rules="casino", computers=1, match=5)
    players.bet(500)
    assert players.stay().text(".headline") == "Ada loses: the dealer's 18 beats 17."
    players.bet(500)
    page = players.stay()
    assert page.winners == ["2"]
    assert "every person at the table is out" in page.text("#champion")


def test_no_browser_holds_a_computers_seat_and_nobody_waits_for_it(seated):
    host = seated("T9", "T8", "T7", rules="casino", computers=1)
    code, guest = host.invite(), browser_beside(host)
    guest.take_seat(code, 2)
    assert guest.look().own_seats == []
    guest.take_seat(code, 1)
    assert host.look().own_seats == []
    assert guest.submit("join", computer="yes").notice
    assert guest.bet(10).cards(2)


def test_a_lobby_takes_computers_in_the_order_of_joining(players):
    players.submit("lobby")
    assert players.submit("join", computer="yes").values("data-waiting") == ["Computer 1"]
    assert "has to be a person" in players.submit("start").alert
    players.submit("join", name="Ada")
    assert computers(players.submit("start")) == ["1"]


@pytest.mark.parametrize("rules", ["classic", "casino"])
def test_an_export_marks_computers_and_passes_the_check(players, tmp_path, rules):
    players.start(seats=3, computers=2, rules=rules, match=2)
    while not players.page.winners:
        players.finish_round() if players.page.to_act else players.submit("deal", bet1=10)
    export = players.client.get("/history.json").json
    assert [person["computer"] for person in export["people"]] == [False, True, True]
    (tmp_path / "history.json").write_text(json.dumps(export))
    subprocess.run([sys.executable, check.__file__, tmp_path / "history.json"], check=True)


def test_play_alone_is_one_click_to_a_match_of_ten_against_two_computers(players):
    button = players.look().soup.find("button", string="Play alone")
    page = players.start(alone=button["value"], name1="Sam", name2="Bo", rules="classic")
    assert names(page) == ["Sam", "Computer 1", "Computer 2"]
    assert page.text("#stage") == "Round 1 of 10"
    assert players.look("/new").field("computers") == "2"


def finish_a_match(players, bet, **fields):
    players.look()
    players.start(**{"name1": "Sam", "name2": "Bo", "rules": "casino", "match": 1} | fields)
    players.submit("deal", bet1=bet, bet2=1)
    return players.finish_round()


@pytest.mark.parametrize(("hand", "said"), [("T7", "400 down"), ("T8", "level"), ("T9", "400 up")])
def test_a_matchs_only_player_is_told_how_they_did_and_not_crowned(seated, hand, said):
    players = seated(hand, "T8")
    page = finish_a_match(players, 400, seats=1)
    assert page.text(".headline") == f"Sam ends {said}."
    assert page.winners == ["1"]
    assert "Matches won" not in page.text()
    assert f"Sam ends {said}." in players.look("/games").text()


def test_a_lone_player_is_not_crowned_when_somebody_joins_afterwards(seated):
    players = seated("T7", "T8")
    finish_a_match(players, 400, seats=1)
    assert players.submit("join", computer="yes").text(".headline") == "Sam ends 400 down."


def test_a_finish_stays_in_the_records_when_its_player_leaves_afterwards(seated):
    players = seated("TT", "T7", "T8")
    finish_a_match(players, 200)
    players.leave(1)
    assert "Best finish in 1 round 1,200" in players.look("/games").text(".bests")


def test_forgotten_games_leave_the_records_of_only_the_latest_people():
    everyone = tuple(Bests(f"Guest {n}", 1) for n in range(MOST_RECORD_HOLDERS + 1))
    saved = SavedGames({"a": 0}, bests={"a": everyone})
    assert saved.without(["a"]).forgotten_bests == everyone[1:]


def test_records_add_up_over_games_and_outlast_forgotten_ones(seated):
    players = seated("TT", "T7", "T8")
    called_out = [finish_a_match(players, bet).text(".personal-best") for bet in (200, 100, 300)]
    assert [bool(each) for each in called_out] == [False, False, True]
    records = players.look("/games").text(".bests")
    assert "Sam Matches won 3 Best finish in 1 round 1,300 Longest streak 1" in records
    for game in players.games():
        players.forget(game)
    assert players.look("/games").text(".bests") == records


def test_a_game_that_is_resumed_or_renamed_in_counts_once(seated):
    players = seated("TT", "T7", "T8")
    assert "highest finish" in finish_a_match(players, 200, computers=1).text(".personal-best")
    [match, *_] = players.games()
    players.start()
    players.resume(match)
    players.rename(1, "Samira")
    assert players.look("/games").text(".bests").startswith("Records Samira Matches won 1 Best")
    assert [name.text for name in players.page.soup.select(".bests h3")] == ["Samira"]


def test_going_broke_alone_gets_a_summary_and_one_button(seated):
    players = seated("T7", "T8", draws="TT78", rules="casino")
    for _round in range(2):
        players.bet(500)
        page = players.stay()
    assert page.text(".broke") == "Out of chips after 2 rounds."
    assert "Nobody has a chip" not in page.text()
    assert page.text(".acts .primary").startswith("Take 1,000 new chips")


def test_the_menu_is_short_and_offers_only_what_can_be_used(make_app):
    players = Players(make_app().test_client())
    assert {"/players", "/history"}.isdisjoint(players.look().values("href", "#menu"))
    page = players.start()
    assert {"/players", "/history"} <= set(page.values("href", "#menu"))
    assert len(page.values("href", "#menu nav >")) == 8
    assert page.values("data-fingerprint")[0] not in page.text()
