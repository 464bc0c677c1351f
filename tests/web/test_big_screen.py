"""Colours, bets on the felt, call-outs and the small QR code."""

import segno

from helpers.guests import browser_beside, guests_of
from hotseat_blackjack.testing import Players


def colours(players, where="[data-seat]"):
    found = players.look().soup.select(where)
    return [name for each in found for name in each["class"] if name.startswith("colour-")]


def called(players):
    return [each.text for each in players.look().soup.select(".call-outs .late")]


def test_a_game_begins_with_the_lobbys_colours(players):
    [code] = players.submit("lobby").values("data-code")
    guest = browser_beside(players)
    players.join("Hana")
    guest.take_seat(code, name="Bo")
    in_the_lobby = colours(guest, "[data-waiting]")
    players.submit("start")
    assert colours(players) == colours(guest) == in_the_lobby == ["colour-1", "colour-2"]


def test_the_matchs_chart_has_the_players_colours(seated):
    host = seated("T9", "T8", "T7", match=1)
    host.finish_round()
    host.invite()
    assert colours(host, ".legend polyline") == ["colour-1", "colour-2"]


def test_a_colour_outlasts_a_departure_and_a_rematch(seated):
    host = seated("T9", "T7", "T8", match=3)
    host.invite()
    host.look()
    host.finish_round()
    host.leave(1)
    while not host.page.winners:
        host.play_again()
        host.finish_round()
    host.rematch()
    assert colours(host) == ["colour-2"]


def test_no_two_are_alike_however_many_have_come(players):
    players.start(rules="casino", seats=1)
    players.invite()
    players.look()
    for number in range(11):
        players.join(f"Friend {number}")
        assert len(set(colours(players))) == 2
        players.leave(2)


def test_one_browser_has_no_colours_or_call_outs(seated):
    host = seated("T9", "T7", "T8")
    host.finish_round()
    assert colours(host) + called(host) == []


def test_a_bet_is_chips_on_every_screen(seated):
    host = seated("T9", "T7", "T8", rules="casino")
    ada, _bo = guests_of(host, 1, 2)
    ada.submit("deal", bet1=125)
    piles = host.look().soup.select('[data-seat="1"] .ready .stack > span')
    assert [pile["class"] for pile in piles] == [["chip-100"], ["chip-25"]]


def test_a_lead_a_gift_and_a_streak_are_each_called_in_their_round(seated):
    host = seated("T9", "T7", "T8", draws="TTT978" * 2, rules="casino", match=5, catch_up="yes")
    host.invite()
    news = []
    for bets in ((10, 500), (10, 500), (10, 10)):
        host.look()
        host.bet(*bets)
        assert called(host) == []
        host.finish_round()
        news.append([words.replace("\u2068", "").replace("\u2069", "") for words in called(host)])
    assert news == [
        ["Ada takes the lead!"],
        ["Bo is given 100 to catch up."],
        ["Ada wins 3 in a row!"],
    ]


def test_a_gift_does_not_make_a_change_of_lead(seated):
    host = seated("T7", "T7", "T8", draws="TTT778", rules="casino", match=5, catch_up="yes")
    host.invite()
    for bets in ((450, 500), (10, 500)):
        host.look()
        host.bet(*bets)
        host.finish_round()
    assert not [words for words in called(host) if "lead" in words]


def test_only_the_host_has_the_small_qr_code_and_it_is_made_once(make_app, monkeypatch):
    host = Players(make_app(PUBLIC_URL="https://cards.example").test_client())
    host.start()
    [guest] = guests_of(host, None)
    monkeypatch.delattr(segno, "make_qr")
    assert host.look().soup.select(".corner-qr svg")
    assert not guest.look().soup.select(".corner-qr")


def test_a_phone_is_told_which_news_is_its_own(seated):
    host = seated("T9", "T7", "T8", rules="casino")
    ada, bo = guests_of(host, 1, 2)
    ada.submit("deal", bet1=10)
    bo.submit("deal", bet2=10)
    for guest in (ada, bo):
        guest.look()
        guest.stay()
    assert [len(each.look().soup.select(".call-outs [data-own]")) for each in (ada, bo)] == [1, 0]
