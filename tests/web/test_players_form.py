"""The players' page is one form, and none of its buttons loses an edit."""

import pytest


@pytest.fixture
def table(seated):
    players = seated("T9", "T8", "T7", "T7")
    players.finish_round()
    return players


def names(players):
    return players.client.get("/history.json").json["players"]


def test_saving_renames_every_edited_seat_and_seats_a_newcomer(table):
    table.submit("rename", name1="Bo", name2="Ada", name3="Player 3", name="Di")
    assert names(table) == ["Bo", "Ada", "Player 3", "Di"]


def test_going_back_with_no_edit_changes_nothing(table):
    page = table.look("/players")
    assert page.soup.select_one("main button")["form"] == page.soup.select_one("main form")["id"]
    typed = {name: page.field(name) for name in ("turn", "name1", "name2", "name3", "name")}
    assert table.submit("rename", **typed).field("turn") == typed["turn"]


@pytest.mark.parametrize(
    ("route", "fields"),
    [
        ("rename", {"name2": "Dealer"}),
        ("rename", {"name2": ""}),
        ("join", {"name": "ADELE"}),
        ("leave", {"seat": "3", "name2": "adele"}),
    ],
)
def test_one_wrong_name_saves_nothing_and_gives_all_back(table, route, fields):
    typed = {"name1": "Adele", "name2": "Bob", "name": "Di"} | fields
    page = table.submit(route, **typed)
    assert (page.status, names(table)) == (400, ["Ada", "Bo", "Player 3"])
    assert all(page.field(name) == typed[name] for name in ("name1", "name2", "name"))
    assert page.soup.select_one(page.values("href", "[role=alert]")[0])["aria-invalid"]


def test_leaving_and_joining_save_the_edits_too(table):
    table.submit("leave", seat=1, name1="", name2="Bob", name3="Cy", name="")
    assert names(table) == ["Bob", "Cy"]
    table.submit("join", name1="Rob", name=["Di", "Ada"])
    assert names(table) == ["Rob", "Cy", "Ada", "Di"]
    table.submit("join", name2="Cyd", name="")
    assert names(table) == ["Rob", "Cyd", "Ada", "Di", "Player 5"]


def test_a_name_in_an_objection_is_isolated_and_escaped(table):
    page = table.submit("rename", name1="<i>", name2="<i>")
    assert page.text("[role=alert] bdi") == "<i>"


def test_a_default_name_is_a_placeholder_and_a_blank_leaves_it(table):
    assert table.look("/players").field("name3") == ""
    table.submit("rename", name1="Al", name3=" ")
    assert names(table) == ["Al", "Bo", "Player 3"]


def test_new_game_offers_no_default_name_that_has_changed_seats(table):
    table.leave(1)
    assert table.look("/new").field("name2") == ""
