"""The lobby, joining, going on without someone, and the host's code."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from helpers.guests import browser_beside, guests_of, version
from hotseat_blackjack.testing import Players


def lobby_with(host, *names):
    [code] = host.submit("lobby").values("data-code")
    guests = [browser_beside(host) for _ in names]
    for guest, name in zip(guests, names, strict=True):
        guest.take_seat(code, name=name)
    return code, guests


def rules_of(players):
    return players.client.get("/history.json").json["rules"]


@pytest.fixture
def later(monkeypatch):
    """Moves the clock on by some seconds."""
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return lambda seconds: now.append(now.pop() + seconds)


def test_a_lobby_lists_its_players_and_starts_a_casino_match(players):
    _, (ada, bo) = lobby_with(players, "Ada", " bo ")
    assert bo.page.state == "lobby"
    assert players.join("Hana").values("data-waiting") == ["Ada", "bo", "Hana"]
    assert "Only the host" in ada.submit("start").notice
    assert players.submit("start").state == "betting"
    assert [each.look().own_seats for each in (ada, bo, players)] == [["1"], ["2"], ["3"]]
    assert rules_of(players).items() >= {"name": "casino", "match": 10, "catch_up": True}.items()
    assert "out of date" in players.submit("start").notice


@pytest.mark.parametrize(
    ("fields", "rules"),
    [
        ({"rules": "classic"}, {"match": 3, "twenty_one": "stays"}),
        ({"match": 5, "catch_up": "no"}, {"match": 5, "catch_up": False}),
        ({"match": ""}, {"match": None}),
    ],
)
def test_the_host_can_change_the_game(players, fields, rules):
    lobby_with(players, "Ada")
    players.submit("start", **fields)
    assert rules_of(players).items() >= rules.items()


def test_a_lobby_that_cannot_start_says_why(players):
    code, _ = lobby_with(players)
    assert "has to join" in players.submit("start").alert
    for name in "ABC":
        browser_beside(players).take_seat(code, name=name)
    assert "one-deck" in players.submit("start", decks=1).alert


def test_five_who_join_at_once_all_get_in_and_a_sixth_may_watch(store_settings, make_app):
    host = Players(make_app(**store_settings).test_client())
    code, _ = lobby_with(host)
    with ThreadPoolExecutor(5) as pool:
        pages = list(pool.map(lambda n: browser_beside(host).take_seat(code, name=n), "ABCDE"))
    assert [page.status for page in pages] == [200] * 5
    assert sorted(host.look().values("data-waiting")) == list("ABCDE")
    sixth = browser_beside(host)
    assert sixth.look(f"/at/{code}").text("main form") == "Just watch"
    assert sixth.take_seat(code, name="F").status == 400
    assert sixth.take_seat(code).state == "lobby"


def test_the_host_removes_anyone_and_a_guest_only_leaves(players):
    _, (ada, bo, cy) = lobby_with(players, "Ada", "Bo", "Cy")
    assert "Only the host" in ada.submit("leave", name="Bo").notice
    players.submit("leave", name="Cy")
    assert cy.look().state == "setup"
    assert bo.submit("depart").state == "setup"
    assert players.look().values("data-waiting") == ["Ada"]


def test_a_lobby_puts_the_game_away_and_brings_its_guests_along(seated):
    host = seated("T9", "T8", "T7")
    host.finish_round()
    [bo] = guests_of(host, 2)
    assert "Only the host" in bo.submit("lobby").notice
    assert host.submit("lobby", turn=None).values("data-waiting") == ["Ada", "Bo"]
    assert bo.look().state == "lobby"
    host.resume(host.games()[0])
    assert bo.look().own_seats == ["2"]


def test_a_new_game_from_the_lobby_starts_with_its_players(players):
    lobby_with(players, "Ada", "Bo", "Cy")
    page = players.look("/new")
    assert [page.field(name) for name in ("seats", "name3")] == ["3", "Cy"]


def test_a_lobby_with_guests_says_what_closing_it_does(players):
    code, _ = lobby_with(players)
    assert players.page.text("#ending") is None
    browser_beside(players).take_seat(code, name="Ada")
    assert "sent away" in players.look().text("#ending")


def new_game_after_cy_joins(host, **fields):
    guests_of(host, 2)
    form = host.look("/new")
    cy = browser_beside(host)
    cy.take_seat(host.invite(), name="Cy")
    host.start(**{name: form.field(name) for name in ("turn", "table", "guests")}, **fields)
    return cy


@pytest.mark.parametrize(("name2", "seat"), [("Bo", "3"), ("Di", "3"), ("cy", "2")])
def test_one_who_joins_while_the_new_game_form_is_open_has_a_seat(seated, name2, seat):
    cy = new_game_after_cy_joins(seated("T9", "T8", "T7"), seats=2, name1="Ada", name2=name2)
    assert cy.look().own_seats == [seat]


def test_a_new_game_with_no_room_for_a_late_comer_asks_again(seated):
    host = seated("T9", "T8", "T7")
    new_game_after_cy_joins(host, seats=5)
    assert "has just joined" in host.page.alert
    assert host.start(seats=5, guests=host.page.field("guests")).status == 200


def test_a_second_screens_rematch_just_shows_the_new_game(seated):
    host = seated("T9", "T8", "T7", draws="234567", match=1)
    host.finish_round()
    [bo] = guests_of(host, 2)
    host.rematch()
    page = bo.submit("rematch", since=bo.page.field("since"))
    assert page.state == "playing"
    assert page.notice is None


def test_a_namesake_is_not_sent_to_a_choice_that_the_page_lacks(seated):
    host = seated("T9", "T8", "T7")
    guests_of(host, 1, 2)
    assert "open this page again" in browser_beside(host).take_seat(host.invite(), name="bo").alert


def test_only_a_bet_that_was_sent_can_be_changed(seated, later):
    host = seated("T9", "T7", rules="casino", seats=2)
    ada, bo = guests_of(host, 1, 2)
    assert "Change bet" in ada.bet(10).text()
    later(31)
    ada.submit("skip")
    ada.stay()
    assert bo.look().state == "over"
    assert "Change bet" not in bo.page.text()


def test_taking_a_seat_renames_only_a_nobody(seated):
    host = seated("T9", "T8", "T7", name1="Hana", name2="")
    code = host.invite()
    for seat in (1, 2):
        browser_beside(host).take_seat(code, seat=seat, name=f"Zed{seat}")
    assert host.client.get("/history.json").json["players"] == ["Hana", "Zed2"]


def test_the_link_leads_a_seated_guest_to_the_table_and_a_namesake_to_the_way_back(seated):
    host = seated("T9", "T8", "T7")
    [bo] = guests_of(host, 2)
    code = host.invite()
    assert bo.client.get(f"/at/{code}").location == "/"
    page = browser_beside(host).take_seat(code, name="bo")
    assert "ask the host to take your seat back" in page.alert


@pytest.mark.parametrize("link", ["http://10.0.0.2:5000/at/{}", " https://a.test/x/at/{}/?a=b "])
def test_a_pasted_link_is_read_as_its_code(players, link):
    code, _ = lobby_with(players)
    answer = browser_beside(players).client.get("/at", query_string={"code": link.format(code)})
    assert answer.location == f"/at/{code}"


def test_leaving_is_explained_first_and_confirmed_afterwards(seated):
    host = seated("T9", "T8", "T7")
    [bo] = guests_of(host, 2)
    assert "the host takes over your cards" in bo.page.text("details#leaving:not([open])")
    assert bo.submit("depart").notice == "You have left the table."
    bo.take_seat(host.invite(), 2)
    assert not bo.look("/?notice=left").notice


def test_a_guest_leaves_the_game_from_the_menu(seated):
    host = seated("AK", "T8", "T7")
    [bo] = guests_of(host, 2)
    assert "depart" in bo.page.offered
    assert bo.submit("depart").state == "setup"
    assert host.client.get("/history.json").json["players"] == ["Ada"]
    assert browser_beside(host).take_seat(host.invite(), name="Bo").status == 400
    assert bo.take_seat(host.invite(), name="Bo").own_seats == ["2"]


def test_the_others_go_on_without_all_the_hands_of_one_who_walked_off(seated, later):
    host = seated("T9", "T8", "T6", "A7", rules="casino")
    ada, away = guests_of(host, 3, 1)
    away.take_seat(host.invite(), seat=2)
    away.bet(10, 20)
    ada.look()
    ada.submit("deal", bet3=30)
    before = version(ada)
    later(29)
    assert "too soon" in ada.submit("skip").notice
    later(2)
    assert version(ada) != before
    assert "skip" not in away.look().offered
    assert ada.submit("skip").to_act == "3"
    assert ada.decline().to_act == "3"
    assert ada.stay().outcomes(1) == ["win"]

    page = ada.submit("deal", bet3=30)
    assert page.cards(1) == []
    assert page.cards(3) != []
    ada.finish_round()
    page = away.look()
    assert "went on without you" in page.notice
    assert [page.field("bet1"), page.field("bet2")] == ["10", "20"]
    away.bet(10, 20)
    assert away.look().notice is None


def test_an_awaited_bet_sits_out(seated, later):
    host = seated("T9", "T8", "T7", rules="casino")
    ada, _bo = guests_of(host, 1, 2)
    ada.bet(10)
    later(31)
    assert ada.look().cards(1) == []
    assert len(ada.submit("skip").cards(1)) == 2


def test_a_guest_with_no_chips_takes_new_ones_while_the_others_play(seated):
    host = seated("T9", "65", "T9", draws="2T9T7", rules="casino")
    [bo] = guests_of(host, 2)
    host.bet(10)
    bo.submit("deal", bet2=500)
    host.look()
    host.stay()
    bo.look()
    bo.double()
    host.look()
    assert host.bet(10).state == "playing"
    assert "rebuy" in bo.look().offered
    assert bo.submit("rebuy", seat=2).chips(2) == 1000
    assert host.stay().notice is None


def test_a_new_code_shuts_out_watchers_and_keeps_the_seated(seated):
    host = seated("T9", "T8", "T7")
    bo, watcher = guests_of(host, 2, None)
    old = host.invite()
    assert "Only the host" in bo.submit("recode").notice
    [new] = host.submit("recode").values("data-code")
    assert browser_beside(host).look(f"/at/{old}").status == 404
    assert browser_beside(host).look(f"/at/{new}").status == 200
    assert bo.look().own_seats == ["2"]
    assert watcher.look().state == "setup"


def test_the_earliest_watcher_makes_room_for_a_player(seated):
    host = seated("AK", "T8", "T7")
    watchers = guests_of(host, *[None] * 20)
    assert browser_beside(host).take_seat(host.invite(), name="Cy").own_seats == ["3"]
    assert [each.look().state for each in watchers[:2]] == ["setup", "over"]


def test_guests_have_their_seats_again_in_the_game_where_they_held_them(seated):
    host = seated("AK", "T8", "T7")
    [bo] = guests_of(host, 2)
    host.start(name1="Cy", name2="Di")
    assert bo.look().own_seats == []
    host.resume(host.games()[1])
    assert bo.look().own_seats == ["2"]
