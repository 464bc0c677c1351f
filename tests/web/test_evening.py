"""Matches, and players who come and go."""

import csv
import io


def test_a_match_shows_how_far_it_has_come_and_ends_on_a_finale(seated):
    players = seated(
        "AK", "T9", "T7", draws="TTT987", decks=2, match=2, penetration=50, coach="after"
    )
    assert (players.page.text(".stage .unseen"), players.page.values("data-figure")[0]) == (
        "Match point (Ada)",
        "★1/2",
    )
    players.play_again()
    page = players.finish_round()
    assert (page.state, page.offered, page.cards(1)) == ("over", {"rematch"}, ["TD", "9H"])
    assert (page.winners, page.values("data-match-over")) == (["1"], [""])
    assert page.text("#champion") == "Ada wins the match!"
    assert page.text(".podium") == "Ada 2 wins Bo 0 wins Dealer 0 wins"
    assert [dd.text for dd in page.soup.select(".highlights dd")] == [
        *("Ada 1", "Bo 0", "Dealer 0"),
        "Ada 2",
        *("Ada 100%", "Bo 0%"),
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
    assert (page.text(".stage"), page.field("bet1")) == ("Last round next", None)
    assert "rebuy" not in page.offered
    assert players.bet("", 10).text(".stage") == "Last round"
    assert "Biggest win Bo 30" in players.stay().text(".highlights")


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
    assert "Once this round is over" in players.look("/players").text()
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


def test_leaving_warns_of_what_it_does_to_a_match(seated):
    players = seated("T6", "TT", "T7", draws="TTT6T7", rules="casino", match=10)
    warnings = []
    for _ in range(2):
        players.bet(500, 10)
        players.finish_round()
        warnings.append([p.text for p in players.look("/players").soup.select(".leaving")])
    assert [(ada, bo[:24]) for ada, bo in warnings] == [
        ("", "Leaving would give up th"),
        ("", "Leaving would end the ma"),
    ]
    page = players.leave(2)
    assert (page.text("#champion")[:18], page.winners) == ("Bo wins the match!", ["away"])
    assert "ended early" in page.text(".finale")
    assert "Cy" not in players.join("Cy").text(".finale")


def test_a_lone_player_who_goes_broke_is_not_celebrated(seated):
    players = seated("T6", "T7", draws="K", rules="casino", match=5)
    players.bet(500)
    page = players.submit("double")
    assert (page.text("#champion")[:26], page.winners) == ("The house took everything.", ["1"])
    assert (page.text(".first"), "out of chips" in page.text(".finale")) == (None, True)
    assert "house took everything" in players.look("/games").text("[data-game]")


def matches_won(players):
    table = players.client.application.session_interface.repository.load(
        players.client.get_cookie("blackjack").value
    ).state.running.table
    return {player.name: player.matches_won for player in table.players}


def test_a_rematch_from_an_earlier_game_sets_nobody_back(seated):
    players = seated("AK", "T9", "T7", match=1, coach="after")
    [first] = players.games()
    players.rematch()
    players.rename(1, "Adele")
    assert players.rematch().field("coach") == "after"
    players.forget(players.games()[0])
    players.resume(first)
    players.rematch()
    assert matches_won(players) == {"Ada": 4, "Bo": 0}
    players.start(name1="Ada", seats=2, match=1)
    assert matches_won(players)["Ada"] == 1


def test_the_coachs_score_is_kept_by_player_and_not_by_seat(seated):
    players = seated("T9", "T2", "T7", draws="TT97", coach="after", penetration=50, decks=2)
    players.finish_round()
    players.leave(1)
    players.play_again()
    assert players.stay().text(".coach-scores").startswith("Bo: 1 of 2")


def test_a_late_comer_who_has_not_bet_does_not_lead(seated):
    players = seated("T6", "T6", "T7", rules="casino", match=2)
    players.bet(20, 40)
    players.finish_round()
    assert len(players.join("Cy").soup.select('[data-seat="1"] .leader')) == 1
    assert "Ada leads" in players.look("/games").text("[data-game]")


def test_a_winner_who_sits_out_keeps_their_name_and_their_place_in_the_tally(seated):
    players = seated("AK", "T9", "T7", match=1)
    players.leave(1)
    players.rematch()
    assert "Ada 1" in players.finish_round().text(".highlights")
    assert "both be called" in players.rename(1, "ada").alert


def test_when_the_dealer_takes_a_match_the_best_player_is_named(seated):
    players = seated("95", "AK", "T7", draws="99A55K99A55K", decks=2, match=2, penetration=90)
    players.play_again()
    assert (
        players.play_again().text("#champion")
        == "The dealer wins the match! The best player is Bo."
    )
