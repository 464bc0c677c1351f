"""Matches, and players who come and go."""

import csv
import io


def test_a_match_shows_how_far_it_has_come_and_ends_on_a_finale(seated):
    players = seated(
        "AK", "T9", "T7", draws="TTT987", decks=2, match=2, penetration=50, coach="after"
    )
    assert (players.page.text(".stage"), players.page.text(".score b")) == (
        "Match point: Ada",
        "1 of 2",
    )
    players.play_again()
    page = players.finish_round()
    assert (page.state, page.offered, page.cards(1)) == ("over", {"rematch"}, ["TD", "9H"])
    assert (page.winners, page.values("data-match-over")) == (["1"], [""])
    assert page.text("#champion") == "Ada wins the match!"
    assert page.text(".podium") == "Ada 2 wins Bo 0 wins Dealer 0 wins"
    assert [dd.text for dd in page.soup.select(".highlights dd")] == [
        "Ada: 2 rounds in a row",
        "Ada\xa0100%, Bo\xa00%",
        "Ada\xa01, Bo\xa00, Dealer\xa00",
    ]
    assert len(page.soup.select(".plot polyline")) == 3
    assert "match is over" in players.play_again().notice
    assert players.client.get("/history.json").json["shoes"][0]["key"]

    assert players.rematch().text("h1") == "Round 1"
    assert "only follow a match" in players.rematch().notice
    assert "Ada won the match" in players.look("/games").text("[data-game]:not([aria-current])")


def test_a_casino_match_counts_its_rounds_and_puts_the_broke_out(seated):
    players = seated("T6", "T9", "T7", draws="KTT97", rules="casino", match=2)
    assert players.page.text(".stage") == "Round 1 of 2"
    players.bet(500, 30)
    players.submit("double")
    page = players.stay()
    assert (page.text(".stage"), page.field("bet1")) == ("Next: the last round", None)
    assert "rebuy" not in page.offered
    assert players.bet("", 10).text(".stage") == "Last round"
    assert "Biggest winBo: 30 chips" in players.stay().text(".highlights")


def test_history_and_exports_follow_the_person(seated):
    players = seated("AK", "T9", "T7", draws="TAT9K7", penetration=50)
    assert "/players" in players.page.values("href")
    assert players.rename(2, "Bob").story.startswith("Bo is now called Bob.")
    players.leave(1)
    page = players.join("Cy")
    assert [page.text(f'[data-score="{n}"] h2') for n in (1, 2)] == ["Bob", "Cy"]
    assert players.play_again().values("data-wins") == ["0", "1", "0"]

    export = players.client.get("/history.json").json
    assert [(p["player"], p["name"], p["seat"]) for p in export["people"]] == [
        (1, "Ada", None),
        (2, "Bob", 1),
        (3, "Cy", 2),
    ]
    rows = csv.DictReader(io.StringIO(players.client.get("/history.csv").text))
    assert [
        (row["seat"], row["player"], row["name"]) for row in rows if row["seat"] != "dealer"
    ] == [
        ("1", "1", "Ada"),
        ("2", "2", "Bob"),
        ("1", "2", "Bob"),
        ("2", "3", "Cy"),
    ]
    page = players.look("/history")
    assert page.text(".totals tbody th") == "Ada left"
    assert page.values("points", ".plot")[:3] == ["0,0 1,1 2,1", "0,0 1,0 2,0", "1,0 2,1"]


def test_the_coachs_record_follows_the_person(seated):
    players = seated("T9", "T2", "T7", coach="after")
    players.finish_round()
    assert players.leave(1).text(".coach-scores").startswith("Bo: ")
    assert "0 of 1" in players.page.text(".coach-scores")


def test_the_players_page_says_why_not(seated):
    players = seated("T9", "T8", "T7", "T7", "96", "T7", decks=2)
    assert "has to be finished first" in players.look("/players").text()
    assert "finished first" in players.submit("join", name="Fay").notice
    players.finish_round()
    for route, fields, cause in [
        ("join", {"name": "Fay"}, "table is full"),
        ("rename", {"seat": 1, "name": "BO"}, "both be called"),
        ("rename", {"seat": 9, "name": "Fay"}, "from 1 to 5"),
        ("leave", {}, "from 1 to 5"),
    ]:
        page = players.submit(route, **fields)
        assert (page.status, cause in page.alert) == (400, True)
    page = players.submit("rename", seat=2, name="x" * 25)
    assert page.soup.select_one(page.values("href", "[role=alert]")[0])["value"] == "x" * 25
