"""A table on several screens."""

import time

import pytest

from helpers.guests import browser_beside, guests_of, version
from hotseat_blackjack.game.codes import read_code
from hotseat_blackjack.testing import Players

HOUR = 3600


@pytest.fixture
def classic(seated):
    return seated("T9", "T8", "T7", draws="234567")


@pytest.fixture
def casino(seated):
    return seated("T9", "T8", "T7", draws="TTT987", rules="casino")


def rounds(players):
    return players.client.get("/history.json").json["rounds"]


def names(players):
    return players.client.get("/history.json").json["players"]


@pytest.mark.parametrize("typed", ["acd-347", " ACD 347\u200f", "ＡＣＤ３４７", "a c d – ٣٤٧"])
def test_a_code_is_read_as_people_type_it(typed):
    assert read_code(typed) == "ACD347"


@pytest.mark.parametrize("typed", ["", "ACD34", "ACD3477", "ACD340", "ACD34²", "code:A"])
def test_what_cannot_be_a_code_is_none(typed):
    assert read_code(typed) is None


def test_without_an_invitation_the_page_has_nothing_of_it(classic):
    page = classic.look()
    assert page.values("data-version") == page.own_seats == []
    assert (page.offered, "live.js" in page.html) == ({"hit", "stay"}, False)


def test_each_screen_has_the_buttons_of_its_own_seat(classic):
    bo, watcher = guests_of(classic, 2, None)
    assert [each.page.own_seats for each in (classic, bo, watcher)] == [["1"], ["2"], []]
    assert (bo.page.offered, "Waiting for Ada." in bo.page.story) == ({"depart"}, True)
    assert classic.stay().offered == {"release"}
    assert (bo.look().offered, bo.page.text("title")[:9]) == (
        {"depart", "hit", "stay"},
        "Your turn",
    )
    assert (bo.stay().offered, watcher.look().offered) == ({"depart", "play-again"}, {"depart"})
    assert len(rounds(watcher)) == 1


def test_a_poll_is_empty_until_something_changes(classic):
    [bo] = guests_of(classic, 2)
    since = f"/changes?since={version(bo)}"
    assert (bo.client.get(since).status_code, bo.client.get(since).text) == (200, "")
    classic.stay()
    assert bo.look(since).to_act == "2"


def test_a_screen_sees_every_card_of_several_changes(seated):
    host = seated("23", "T8", "T7", draws="234")
    [bo] = guests_of(host, 2)
    since = version(bo)
    for _ in range(3):
        host.hit()
    arriving = bo.look(f"/changes?since={since}").soup.select("[data-card][data-at]")
    assert [card["data-card"][0] for card in arriving] == ["2", "3", "4"]


@pytest.mark.parametrize(("match", "next_one"), [("", "play-again"), (1, "rematch")])
def test_a_screen_sees_the_result_of_a_round_that_was_swept_away(seated, match, next_one):
    host = seated("T9", "T8", "T7", draws="234567", match=match)
    [watcher] = guests_of(host, None)
    since = f"/changes?since={version(watcher)}"
    host.finish_round()
    assert watcher.look(since).text(".recap") is None
    host.submit(next_one)
    assert "Ada wins: 19 is closest to 21." in watcher.look(since).text(".recap")


def test_hints_and_verdicts_go_to_the_screen_that_holds_the_seat(seated):
    host = seated("T9", "T8", "T7", coach="before")
    [bo] = guests_of(host, 2)
    assert (host.page.values("data-advice"), bo.page.values("data-advice")) == (["hit", "stay"], [])
    assert host.submit("coach", coach="after").values("data-advice") == []
    assert host.stay().values("data-verdict") == ["best"]
    assert (bo.look().values("data-verdict"), len(bo.page.values("data-advice"))) == ([], 2)
    bo.stay()
    assert host.look().values("data-verdict") == ["best"]


def test_what_others_do_meanwhile_does_not_spoil_a_move(classic):
    code = classic.invite()
    classic.look()
    bo = browser_beside(classic)
    bo.take_seat(code, 2)
    bo.submit("coach", coach="after")
    browser_beside(classic).take_seat(code, name="Cy")
    token = classic.page.field("turn")
    assert (classic.stay().notice, names(classic)) == (None, ["Ada", "Bo"])
    assert "out of date" in classic.submit("stay", turn=token).notice


def test_two_who_press_play_again_get_one_round_and_no_complaint(classic):
    classic.finish_round()
    [bo] = guests_of(classic, 2)
    pages = [each.submit("play-again", since=each.page.field("since")) for each in (classic, bo)]
    assert [(page.text("h1"), page.notice) for page in pages] == [("Round 2", None)] * 2


def test_the_round_is_dealt_when_all_have_bet_and_a_bet_can_change_until_then(casino):
    ada, bo = guests_of(casino, 1, 2)
    assert (ada.page.field("bet2"), casino.page.field("bet1")) == (None, None)
    ada.bet(30)
    assert ("Waiting for Bo." in ada.bet(40).story, ada.page.field("bet1")) == (True, "40")
    assert bo.bet(None, 5).values("data-chips") == ["960.00", "995.00"]


def test_the_host_deals_without_waiting_and_the_rest_sit_out(casino):
    ada, _ = guests_of(casino, 1, 2)
    assert casino.page.offered == set()
    assert "Somebody must bet" in casino.submit("deal", now="yes").alert
    ada.bet(30)
    assert casino.look().offered == {"deal"}
    page = casino.submit("deal", now="yes")
    assert (len(page.cards(1)), page.cards(2)) == (2, [])


def test_the_last_to_answer_cannot_sit_out_if_nobody_bets(casino):
    [bo] = guests_of(casino, 2)
    assert casino.bet("").status == 200
    assert "Somebody must bet" in bo.bet(None, "").alert
    assert bo.bet(None, 5).to_act == "2"


def test_the_deal_does_not_wait_for_one_who_left(casino):
    [bo] = guests_of(casino, 2)
    casino.bet(10)
    assert bo.leave(2).state == "playing"


def test_a_bet_does_not_go_with_a_seat_to_its_next_holder(casino):
    ada, bo = guests_of(casino, 1, 2)
    ada.bet(500)
    casino.submit("release", seat=1)
    assert "Waiting for Ada." in bo.bet(None, 5).story


def test_a_late_comer_watches_the_round_and_is_seated_for_the_next(classic):
    [cy] = guests_of(classic, "Cy")
    assert (cy.page.own_seats, names(cy)) == ([], ["Ada", "Bo"])
    classic.finish_round()
    assert (cy.look().own_seats, cy.page.outcomes(1)) == (["3"], ["win"])
    assert [hand["name"] for hand in rounds(cy)[0]["hands"]] == ["Ada", "Bo"]
    assert len(cy.play_again().cards(3)) == 2


def test_a_seat_or_a_name_that_is_promised_goes_to_nobody_else(classic):
    guests_of(classic, "Cy", "Di")
    code, late = classic.invite(), browser_beside(classic)
    assert "both be called" in late.take_seat(code, name="cy").alert
    assert "both be called" in late.take_seat(code, name="DI").alert
    late.take_seat(code, name="Ed")
    assert "full" in browser_beside(classic).take_seat(code, name="Flo").alert


def test_only_the_host_or_its_holder_brings_back_a_player_who_left(casino):
    bo, watcher = guests_of(casino, 2, None)
    bo.leave(2)
    assert "player who left" in watcher.take_seat(casino.invite(), name=" bo").alert
    watcher.look()
    assert "player who left" in watcher.join("BO").notice
    assert bo.join("bo").own_seats == ["2"]
    bo.leave(2)
    casino.look()
    assert (casino.join("Bo").own_seats, bo.look().own_seats) == (["1", "2"], [])


def test_a_seat_follows_its_player_when_the_seats_close_up(casino):
    [bo] = guests_of(casino, 2)
    casino.leave(1)
    assert (bo.look().own_seats, casino.page.own_seats) == (["1"], [])


def test_guests_follow_into_another_game_by_their_players_names(classic):
    ada, bo = guests_of(classic, 1, 2)
    ada.stay()
    classic.look()
    classic.start(name1="Cy", name2="ADA")
    assert (ada.look().own_seats, bo.look().own_seats, bo.page.state) == (["2"], [], "playing")
    classic.resume(classic.games()[-1])
    assert (ada.look().own_seats, bo.look().own_seats) == (["1"], ["2"])


def test_the_host_takes_a_seat_back_in_mid_hand_and_its_guest_is_told(classic):
    [ada] = guests_of(classic, 1)
    assert classic.submit("release", seat=1).offered == {"hit", "stay"}
    classic.finish_round()
    classic.play_again()
    assert (ada.look().notice, ada.page.own_seats) == ("The host has taken your seat back.", [])
    assert ada.take_seat(classic.invite(), 1).notice is None


def guest_with_a_game_of_its_own(host):
    guest = browser_beside(host)
    guest.start(name1="Own")
    guest.stay()
    assert guest.take_seat(host.invite(), 2).own_seats == ["2"]
    host.look()
    return guest


@pytest.mark.parametrize("ending", ["uninvite", "forget", "a day", "visit"])
def test_when_the_invitation_ends_a_guest_is_told_and_has_its_games(classic, ending, monkeypatch):
    guest, code = guest_with_a_game_of_its_own(classic), classic.invite()
    if ending == "a day":
        later = time.time() + 24 * HOUR + 1
        monkeypatch.setattr(time, "time", lambda: later)
    elif ending == "visit":
        other = browser_beside(classic)
        other.start()
        classic.take_seat(other.invite())
    else:
        classic.submit(ending, game=classic.games()[0], turn=guest.page.field("turn"))
    assert "has ended" in guest.stay().notice
    assert ("has ended" in guest.look().notice, guest.page.state) == (True, "setup")
    assert guest.look(f"/at/{code}").status == 404
    [own] = guest.games()
    assert (guest.resume(own).to_act, guest.page.notice, names(guest)[0]) == ("2", None, "Own")


def test_an_invitation_stays_open_for_as_long_as_the_game_goes_on(
    store_settings, make_app, monkeypatch
):
    host = Players(make_app(**store_settings).test_client())
    host.start(rules="casino")
    code, now = host.invite(), time.time()
    monkeypatch.setattr(time, "time", lambda: now)
    for _ in range(4):
        now += 23 * HOUR
        host.submit("coach", coach="off")
    assert browser_beside(host).take_seat(code, 1).own_seats == ["1"]
    now += 24 * HOUR + 1
    assert host.look().values("data-version") == []
    assert host.submit("coach", coach="off").field("bet1") == "10"


@pytest.mark.parametrize("way", ["resume", "new"])
def test_a_game_of_its_own_takes_a_guest_from_the_table(classic, way):
    guest = guest_with_a_game_of_its_own(classic)
    page = guest.submit(way, game=guest.games()[0], leave=guest.look("/new").field("leave"))
    assert (page.values("data-version"), classic.look().own_seats) == ([], ["1", "2"])


def test_a_table_takes_twenty_guests(classic):
    first, *_ = guests_of(classic, *[None] * 20)
    code = classic.invite()
    assert "20 guests" in browser_beside(classic).take_seat(code).alert
    assert first.take_seat(code, 1).own_seats == ["1"]


def hidden_fields(page):
    return {field["name"]: field["value"] for field in page.soup.select("input[type=hidden]")}


def test_a_seat_chosen_on_an_old_page_is_not_another_player_s(seated):
    host = seated("T9", "T8", "T7", "T6", rules="casino")
    path, guest = f"at/{host.invite()}", browser_beside(host)
    form = hidden_fields(guest.look(f"/{path}"))
    host.leave(1)
    assert "choose again" in guest.submit(path, seat=2, name="Bob", **form).alert
    form = hidden_fields(guest.page)
    host.join("Di")
    assert guest.submit(path, seat=1, **form).own_seats == ["1"]


@pytest.mark.parametrize(("choice", "seat"), [({"seat": 2}, "2"), ({"new": "yes"}, "3")])
def test_a_form_sent_again_without_its_cookie_gives_the_same_seat(casino, choice, seat):
    path = f"at/{casino.invite()}"
    form = hidden_fields(browser_beside(casino).look(f"/{path}")) | choice
    pages = [browser_beside(casino).submit(path, **form) for _ in range(2)]
    assert [page.own_seats for page in pages] == [[seat], [seat]]


def test_a_departed_player_s_name_stays_their_holder_s_through_a_rematch(seated):
    host = seated("T9", "T8", "T7", rules="casino", match=1)
    host.bet(10, 10)
    host.finish_round()
    [bo] = guests_of(host, 2)
    bo.leave(2)
    host.look()
    host.rematch()
    code = host.invite()
    assert "player who left" in browser_beside(host).take_seat(code, name="bo").alert
    assert bo.take_seat(code, name="bo").own_seats == ["2"]


def test_a_seat_that_came_back_unseen_is_not_sat_out(casino):
    [bo] = guests_of(casino, 2)
    bo.submit("release", seat=2)
    page = casino.submit("deal", bet1=30, since=casino.page.field("since"))
    assert (page.state, page.field("bet1"), page.field("bet2")) == ("betting", "30", "10")


@pytest.mark.parametrize(("path", "route"), [("/new", "new"), ("/invite", "uninvite")])
def test_guests_moves_do_not_spoil_the_host_s_forms_for_the_whole_game(classic, path, route):
    [ada] = guests_of(classic, 1)
    form = hidden_fields(classic.look(path))
    ada.stay()
    assert "out of date" in classic.submit("stay", **form).notice
    assert classic.submit(route, **form).notice is None
    assert ada.look().notice is not None


def test_a_seated_guest_is_no_watcher_after_a_rematch_renumbers_the_players(seated):
    host = seated("T9", "T8", "T7", rules="casino", match=1)
    host.bet(10, 10)
    host.finish_round()
    guests_of(host, 2)
    host.leave(1)
    host.rematch()
    assert host.look("/invite").text(".watchers") is None
