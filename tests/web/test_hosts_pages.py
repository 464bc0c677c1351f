"""What the host is told beforehand, and the Players page while friends play on."""

import pytest

from helpers.guests import browser_beside, guests_of
from hotseat_blackjack.testing import Page


@pytest.fixture
def host(players):
    players.start(rules="casino", name1="Ada", name2="Bo")
    return players


def form_on(page):
    return {each["name"]: each["value"] for each in page.soup.select("#people input")}


def send(players, route, form, **typed):
    return Page(players.client.post(route, data=form | typed, follow_redirects=True))


def names(players):
    return players.client.get("/history.json").json["players"]


def test_save_works_with_guests_in_every_seat(host):
    guests_of(host, 1, 2)
    assert send(host, "/rename", form_on(host.look("/players"))).state == "betting"


def test_a_typed_name_outlasts_a_friend_sitting_down(host):
    code = host.invite()
    form = form_on(host.look("/players"))
    browser_beside(host).take_seat(code, name="Cy")
    send(host, "/rename", form, name1="Al")
    assert names(host) == ["Al", "Bo", "Cy"]


def test_a_typed_name_follows_its_player_when_the_seats_close_up(host):
    [ada] = guests_of(host, 1)
    form = form_on(host.look("/players"))
    ada.leave(1)
    send(host, "/rename", form, name2="Bob")
    assert names(host) == ["Bob"]


def test_a_typed_name_is_shown_again_if_a_round_was_dealt(seated):
    host = seated("T9", "T8", "T7", rules="casino")
    [bo] = guests_of(host, 2)
    host.look()
    host.bet(10)
    form = form_on(host.look("/players"))
    bo.look()
    bo.bet(None, 10)
    assert form_on(send(host, "/rename", form, name1="Al"))["name1"] == "Al"


def test_a_name_typed_over_one_who_leaves_is_a_newcomer(host):
    send(host, "/leave", form_on(host.look("/players")), name1="Cy", seat=1)
    assert names(host) == ["Bo", "Cy"]


def test_a_waiting_late_comer_is_on_the_new_game_form(seated):
    host = seated("T9", "T8", "T7")
    browser_beside(host).take_seat(host.invite(), name="Cy")
    assert host.look("/new").field("name3") == "Cy"


def test_the_host_is_told_who_keeps_a_seat(host):
    host.bet(10, 10)
    host.start(name1="Cy", name2="Bo")
    guests_of(host, 1, 2)
    told = host.look("/games").text("[data-game]:not([aria-current]) .warning")
    assert ("Bo" in told, "Cy" in told) == (True, False)
    assert "Cy" in host.look("/new").text(".warning")
