"""The ways from the first page, the list of games and the shuffle check to what was played."""

from datetime import UTC, datetime, timedelta

import pytest


def test_the_first_page_shows_chips_practice_and_kept_games_outside_the_fold(seated):
    players = seated("AK", "T9", "T7")
    players.start()
    players.forget(players.games()[0])
    page = players.look()
    page.soup.select_one("main details").decompose()
    assert (page.offered, "Play for chips" in page.text()) == ({"lobby", "new"}, True)
    assert page.values("href", "main nav") == ["/games", "/at"]
    assert page.values("href", ".ways-in") == ["/learn"]
    assert page.field("twenty_one") == "wins"


def test_a_finished_match_is_listed_under_those_who_played_it_with_their_scores(seated):
    players = seated("T9", "AK", "T7", match=1)
    players.leave(2)
    players.join("Cy")
    page = players.look("/games")
    assert page.text("[data-game] h2") == "Ada and Bo on the table"
    assert page.text("[data-game] .game-scores") == "Bo 1 win Ada 0 wins Dealer 0 wins"


def test_a_casino_game_is_listed_with_net_chips(seated):
    players = seated("T6", "T9", "T7", rules="casino")
    players.bet(5, 20)
    players.finish_round()
    assert players.look("/games").text("[data-game] .game-scores") == "Bo Net +20 Ada Net −5"


@pytest.mark.parametrize(
    ("minutes", "words"),
    [(-5, "1 second ago"), (1, "1 minute ago"), (130, "2 hours ago"), (3000, "2 days ago")],
)
def test_a_games_age_needs_no_time_zone(players, monkeypatch, minutes, words):
    class Later(datetime):
        @classmethod
        def now(cls, zone):
            return datetime.now(UTC) + timedelta(minutes=minutes)

    players.start()
    monkeypatch.setattr("hotseat_blackjack.web.games.page.datetime", Later)
    assert players.look("/games").text("time") == f"Last played {words}"


def test_forgetting_says_so(players):
    players.start()
    [game] = players.games()
    assert "forgotten" not in players.page.text()
    assert "is forgotten" in players.forget(game).text("main [role=status]")
    assert players.client.get_cookie("blackjack-forgot").max_age == 5


def test_one_round_of_history_has_no_range_and_isolates_names(seated):
    players = seated("T9", "T8", "T7", coach="after")
    players.finish_round()
    page = players.look("/history")
    assert page.text("figcaption") == "Wins in round 1"
    assert page.text("[data-round] p bdi") == "Ada"
    assert "<bdi>" not in page.text()


def test_the_check_leads_with_the_shoe_that_it_waits_for(players):
    players.start(rules="casino")
    for shoe in ("1", "2"):
        players.bet(10, 10)
        players.finish_round()
        page = players.look("/verify")
        assert (page.text("main h2"), "shuffle" in page.offered) == ("The shoe in play", True)
        button = page.soup.select_one("#in-play button")
        page = players.submit("shuffle", **{button["name"]: button["value"]})
        assert page.text("main h2") == f"Shoe {shoe} 6 decks"
        assert page.text(".passed")
        players.look()


def test_after_a_rematch_the_check_has_the_shoe_just_played(players):
    players.start(rules="casino", match=1)
    players.bet(10, 10)
    players.finish_round()
    key = players.client.get("/history.json").json["shoes"][0]["key"]
    players.rematch()
    page = players.look("/verify")
    assert key in page.text("main .record:has(.passed)")
    assert "previous match" in page.text("main h2")
    players.forget(players.games()[1])
    assert "No shoe" in players.look("/verify").text()
