import pytest


def test_the_coach_is_off_by_default(seated):
    page = seated("69", "T8", "77").page
    assert page.values("data-advice") == []
    assert page.text(".coach-says") is None


def test_before_shows_each_moves_chance_in_words_and_bars(seated):
    players = seated("69", "T8", "77", coach="before")
    page = players.page
    assert page.text(".coach-says").startswith("Hit: take another card. Bo has 18")
    assert ("26%" in page.story, "26%" in page.text("#story"), page.text(".advised span")) == (
        False,
        True,
        "Hit",
    )
    assert "tie" in page.text("#story")
    assert page.values("data-advice") == ["hit", "stay"]
    assert page.soup.select_one("[data-best]")["data-advice"] == "hit"
    assert len(page.values("data-approximate")) == 2
    assert "Hi-Lo" not in page.text()

    page = players.stay()
    values = list(map(float, page.values("data-value")))
    assert values == pytest.approx([0.229036075, 0.695900614], abs=1e-9)
    assert page.values("data-approximate") == []


def test_casino_advice_is_in_chips_with_the_count_folded_under_it(seated):
    page = seated("65", "67", rules="casino", coach="before").bet(10)
    assert "Double gains 6.8 chips on average." in page.text("#story")
    assert set(page.values("data-advice")) == page.offered
    assert "running count +3, true count +0.5" in page.text(".count")
    assert len(page.soup.select(".dealer-odds rect")) == 6


def test_after_gives_no_hint_and_then_a_verdict(seated):
    players = seated("69", "T8", "77", draws="3", coach="after")
    assert players.page.values("data-advice") == []
    assert "Hit was better, by about 26% of a win" in players.stay().text("[data-verdict]")
    page = players.stay()
    assert page.text("[data-verdict]").startswith("Bo was right: Stay on 18 against a seven.")
    assert page.values("data-verdict") == ["best"]
    assert page.text(".coach-scores") == (
        "Ada: 0 of 1 move right (0%). Mistakes cost 26% of a win. Bo: 1 of 1 move right (100%)."
    )
    assert players.play_again().text("[data-verdict]") is None
    assert "Stay on 15 against a seven. Hit was better" in players.look("/history").text(
        '[data-round="1"]'
    )


def test_the_mode_can_be_changed_at_the_table(seated):
    players = seated("69", "T8", "77")
    assert players.submit("coach", coach="loud").status == 400
    page = players.submit("coach", coach=" Before ")
    assert (page.values("data-advice"), page.field("coach")) == (["hit", "stay"], "before")
    assert page.story.startswith("Round 1: the cards are shuffled and dealt.")
    assert page.soup.select("[data-card][data-at]") == []
    assert players.submit("coach").values("data-advice") == []


def test_following_the_chart_is_never_a_mistake(seated):
    players = seated("T2", "47", rules="casino", coach="after")
    players.bet(10)
    page = players.stay()
    assert page.values("data-verdict") == ["chart"]
    assert "chart" in page.text("[data-verdict]")
    assert page.text(".coach-scores") == "Ada: 1 of 1 move right (100%)."
    [verdict] = players.client.get("/history.json").json["rounds"][0]["hands"][0]["verdicts"]
    assert (verdict["best"], verdict["cost"] > 0) == ("hit", True)


@pytest.mark.parametrize("coach", ["before", "after", "off"])
def test_the_count_is_there_when_bets_are_placed(seated, coach):
    players = seated("25", "T7", rules="casino", coach=coach)
    players.bet(10)
    count = players.stay().text(".count:not([open])")
    assert count is None if coach == "off" else "running count +1, true count +0.2" in count


def test_exports_say_which_move_each_verdict_is_for(seated):
    players = seated("23", "T7", draws="K")
    players.hit()
    players.submit("coach", coach="after")
    players.stay()
    [hand] = players.client.get("/history.json").json["rounds"][0]["hands"]
    assert [(v["move_number"], v["move"]) for v in hand["verdicts"]] == [(2, "stay")]
    row = players.client.get("/history.csv").text.splitlines()[1]
    assert ",hit stay,lose,? hit,1,yes,1,? mistake" in row


def test_a_value_of_zero_has_no_sign(seated):
    page = seated("TT", "T2", "T7", coach="before").stay()
    assert page.values("data-value")[1] == "0.000000000000"


def test_each_player_has_a_mode_of_their_own_which_follows_them(seated):
    players = seated("T9", "T8", "T7", match=1)
    assert players.submit("coach", coach="before", seat=3).status == 400
    assert players.submit("coach", coach="before", seat=2).values("data-advice") == []
    assert players.stay().values("data-advice") == ["hit", "stay"]
    assert players.stay().text(".coach-scores").startswith("Bo: ")
    players.leave(1)
    players.rematch()
    assert players.page.values("aria-pressed", ".modes") == ["false", "true", "false"]
    assert players.submit("coach", coach="off").values("data-advice") == []
