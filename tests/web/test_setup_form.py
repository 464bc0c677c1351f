import pytest

from hotseat_blackjack.testing import Players


@pytest.mark.parametrize(
    "name",
    [
        "Zoë",
        "李",
        "محمد",
        "<b>",
        'O\'Neil & "Co"',
        "می\u200cنا",
        "W" * 24,
        "ஸ்ரீனிவாசன் சுப்பிரமணியன்",
        "👨‍👩‍👧‍👦" * 24,
    ],
)
def test_names_show_as_typed(players, name):
    page = players.start(name1=f"  {name}\u3000")
    assert page.text('[data-seat="1"] h2') == name
    assert players.look("/new").field("name1") == name


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name1": "Zoë", "name2": "ZOE\u0308"}, "cannot both be called"),
        ({"name1": "Ada", "name2": "Ａｄａ\u200b"}, "cannot both be called"),
        ({"name1": "player  2"}, "cannot both be called"),
        ({"name1": " DEALER "}, "belongs to the dealer"),
        ({"name1": "A\x1b[2J"}, "control characters"),
        ({"name1": "A\u202eb"}, "control characters"),
        ({"name1": "\u3164"}, "can be seen"),
        ({"name1": "Bo", "name2": "Bo\u2800"}, "cannot both be called"),
        ({"name2": "x" * 25}, "up to 24 characters"),
        ({"name2": "x" + "\u0301" * 300}, "too many accents"),
        ({"match": "101"}, "from 1 to 100"),
        ({"seats": "6"}, "from 1 to 5"),
        ({"decks": "0"}, "from 1 to 8"),
        ({"decks": "9" * 5000}, "from 1 to 8"),
        ({"penetration": "half"}, "from 0 to 90"),
        ({"penetration": "50.5"}, "from 0 to 90"),
        ({"rules": "poker"}, "classic or casino"),
        ({"coach": "loud"}, "off, before or after"),
        ({"rules": "casino", "payout": "2:1"}, "3:2 or 6:5"),
        ({"rules": "casino", "max_hands": "5"}, "from 2 to 4"),
        ({"rules": "casino", "decks": "1", "seats": "3"}, "at most 2"),
    ],
)
def test_a_wrong_value_gives_the_form_back_with_the_cause(players, fields, cause):
    page = players.start(name5="Ed", **fields)
    assert (page.status, page.state) == (400, "setup")
    assert cause in page.alert
    assert page.soup.select_one(page.soup.select_one("[role=alert] a")["href"])
    for name in {"name1", "name2", "decks", "penetration"} & set(fields):
        assert page.field(name) == fields[name]
    assert page.field("name5") == "Ed"
    assert players.look().state == "setup"


def test_values_are_read_as_people_type_them(players):
    players.start(
        rules=" CASINO ",
        seats="٣",
        decks="４",
        penetration=" 50 % ",
        soft17="Hit",
        payout="6 : 5",
        surrender="NO",
        max_hands=" ",
    )
    page = players.look("/new")
    names = ["rules", "seats", "decks", "penetration", "soft17", "payout", "surrender", "max_hands"]
    assert [page.field(name) for name in names] == [
        "casino",
        "3",
        "4",
        "50",
        "hit",
        "6:5",
        "no",
        "4",
    ]


def test_fields_that_the_table_does_not_have_are_ignored(players):
    page = players.start(seats=1, name2="Dealer", payout="9:1", max_hands="x")
    assert page.values("data-seat") == ["dealer", "1"]


def test_new_game_says_that_the_running_one_is_kept_and_starts_afresh(seated):
    players = seated("AK", "T9", "T7")
    page = players.look("/new")
    assert "is kept under Games" in page.text()
    assert players.start(rules="casino", decks=page.field("decks")).text(".shoe").startswith("312")
    assert players.client.get("/history.json").json["rounds"] == []


def test_a_shoe_without_the_stacked_cards_is_refused(make_app):
    players = Players(make_app(STACKED_CARDS="AS AS").test_client())
    assert "AS 2 times" in players.start().alert
    assert "Stacked shoe" in players.start(decks=2).text()


@pytest.mark.parametrize("typed", ["٥٠٪", "%50", "５０％"])
def test_a_percentage_is_read_in_any_script(players, typed):
    players.start(penetration=typed)
    assert players.look("/new").field("penetration") == "50"


def test_a_stale_form_keeps_what_was_typed(seated):
    players = seated("23", "T9", "T7")
    page = players.start(turn="old", name1="Cy", seats=3)
    assert page.text('[data-seat="1"] h2') == "Ada"
    assert page.values("href", "[data-notice]") == ["/new"]
    assert (players.look("/new").field("name1"), players.page.field("seats")) == ("Cy", "3")
    players.start(name1="Di")
    assert players.look("/new").field("name1") == "Di"


def test_default_names_come_back_as_placeholders_only(players):
    players.start(name2="Bo")
    assert (players.look("/new").field("name1"), players.page.field("name2")) == ("", "Bo")
