import pytest

from helpers.guests import guests_of
from hotseat_blackjack.coach import plays
from hotseat_blackjack.engine import CasinoRules


def edge(page):
    return page.soup.select_one("[data-edge]")["data-edge"]


def sit_down(players, path):
    fields = players.look(path).soup.select("#sit-down input")
    response = players.client.post("/new", data={each["name"]: each["value"] for each in fields})
    assert response.status_code == 303
    return players.look("/")


def test_the_chart_says_what_its_rules_cost(players):
    page = players.look("/strategy")
    assert edge(page) == "0.330"
    assert "100 rounds at 10 chips lose 3.3 chips" in page.text(".edge")
    assert len(page.soup.select("[data-move]")) == 300
    players.start(rules="casino", payout="6:5")
    assert edge(players.look("/strategy")) == "1.690"


def test_rules_that_favour_the_player_say_so(players):
    page = players.look("/strategy?decks=1")
    assert float(edge(page)) < 0
    assert "chips win" in page.text(".edge")


def test_every_mark_on_the_chart_is_in_the_legend(players):
    soup = players.look("/strategy").soup
    marks = {cell.text for cell in soup.select("[data-move]")}
    assert marks == {mark.text for mark in soup.select(".key b")}


@pytest.mark.parametrize("first", [None, {"name1": "Ada", "seats": 3, "match": 3}])
def test_the_chart_seats_the_same_players_at_a_table_with_its_rules(players, first):
    if first:
        players.start(**first)
    table = sit_down(players, "/strategy?surrender=no&payout=6:5&name=Zed")
    assert ("Ada" if first else "Zed") in table.text()
    assert len(table.soup.select("input[name^=bet]")) == (3 if first else 1)
    assert edge(players.look("/strategy")) == "1.762"


def test_a_guest_is_told_that_sitting_down_leaves_the_shared_table(players):
    players.start(name1="Ada")
    [guest] = guests_of(players, 2)
    assert "away from the shared table" in guest.look("/strategy").text(".sit-down")
    assert "Ada" not in sit_down(guest, "/strategy").soup.text
    assert "Ada" in players.look().soup.text


@pytest.mark.parametrize("payout", ["3:2", "6:5"])
def test_the_bets_run_from_one_unit_to_the_first_count_for_twelve(players, payout):
    cells = players.look(f"/counting?payout={payout}").soup.select(".counts:not(.plays) td")
    bets = [int(cell.text) for cell in cells[2::3]]
    assert (bets[0], bets.index(12), bets) == (1, len(bets) - 1, sorted(bets))


def test_the_counting_page_lists_the_coachs_plays_for_the_table(players):
    players.start(rules="casino", surrender="no")
    rows = players.look("/counting").soup.select("[data-play]")
    listed = plays.plays_for(CasinoRules(surrender=False))
    assert [(row["data-play"], row["data-index"]) for row in rows] == [
        (play.name, f"{play.index:.1f}") for play in listed
    ]
    assert " ".join(rows[1].text.split()) == "16 10 +0.6 Stay Hit"


def test_it_says_when_counting_cannot_win(players):
    assert "does not beat" not in players.look("/counting").text("main")
    assert "does not beat" in players.look("/counting?penetration=0").text("main")


def test_it_names_a_rule_that_cannot_be(players):
    page = players.look("/counting?decks=9")
    assert (page.status, "from 1 to 8" in page.alert) == (400, True)


def test_only_new_plays_count_against_the_limit(make_app, monkeypatch):
    client = make_app(NEW_TABLE_LIMIT="9/minute").test_client()
    assert client.get("/counting").status_code == 200
    monkeypatch.setattr("hotseat_blackjack.web.limits.CHART_LIMIT", "0/minute")
    paths = ("/counting?payout=6:5&penetration=10", "/counting?decks=3")
    assert [client.get(path).status_code for path in paths] == [200, 429]


@pytest.mark.parametrize("path", ["/strategy", "/learn/first?step=99"])
def test_host_and_guest_are_warned_before_they_start_a_game(players, path):
    players.start(rules="casino")
    assert players.look(path).text(".warning") is None
    players.look()
    [guest] = guests_of(players, 2)
    assert "guests will see the new game" in players.look(path).text(".warning")
    assert "away from the shared table" in guest.look(path).text(".warning")


def test_its_form_changes_the_penetration(players):
    page = players.look("/counting?penetration=50")
    assert page.soup.select_one("form #penetration:not([type=hidden])")["value"] == "50"
    assert "50% of the shoe dealt" in page.text()


@pytest.mark.parametrize("path", ["/strategy", "/counting"])
@pytest.mark.parametrize("rules", ["classic", "casino"])
def test_only_a_classic_table_is_told_that_this_is_for_the_casino_game(players, path, rules):
    players.start(rules=rules)
    assert ("for the casino game" in players.look(path).text()) == (rules == "classic")
