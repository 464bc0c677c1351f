"""The count, the quiz on it, and hidden totals."""

import re

import pytest


@pytest.fixture
def learner(seated):
    """After a round whose cards count −4."""
    players = seated("T9", "TA", "5K", draws="T", rules="casino", coach="after")
    players.bet(10, 10)
    return players


def test_a_finished_shoe_shows_its_final_count(learner):
    assert "running count −4" in learner.finish_round().text(".count")
    assert "final count is −4" in learner.submit("shuffle").text(".count")


@pytest.mark.parametrize(
    ("typed", "told"),
    [("−4", "Right."), (" - ٤ ", "Right."), ("+3", "You said +3."), ("-0", "said 0.")],
)
def test_the_quiz_comes_before_the_bets_once_a_round(learner, typed, told):
    assert learner.submit("coach", quiz="yes").offered >= {"hit", "stay"}
    page = learner.finish_round()
    assert (page.offered, "running count −" in page.text()) == ({"count", "shuffle"}, False)
    page = learner.submit("count", count=typed)
    assert (f"{told} Hi-Lo running count −4" in page.story, page.field("bet1")) == (True, "10")
    assert learner.submit("count", count=9).story == page.story
    learner.bet(10, 10)
    assert "count" in learner.finish_round().offered


def test_an_answer_that_is_no_count_is_given_back_and_the_quiz_can_be_skipped(learner):
    learner.submit("coach", quiz="yes")
    learner.finish_round()
    page = learner.submit("count", count="lots")
    assert (page.status, page.field("count"), "“lots”" in page.alert) == (400, "lots", True)
    assert learner.submit("count", skip="yes").offered == {"play-again", "shuffle"}


def test_totals_are_hidden_only_in_play_and_nothing_of_it_stays_with_the_coach_off(learner):
    page = learner.submit("coach", hide_totals="yes", quiz="yes", coach="off")
    assert page.soup.select(".no-totals")
    assert not learner.submit("coach", coach="off").soup.select(".no-totals, .count")
    assert learner.finish_round().offered == {"play-again", "shuffle"}


def test_the_quiz_does_not_ask_for_the_count_of_a_shoe_that_is_finished(learner):
    learner.submit("coach", quiz="yes")
    learner.finish_round()
    assert "count" not in learner.submit("shuffle").offered
    assert "A new shoe comes next, at 0." in learner.page.text(".count")


@pytest.mark.parametrize(
    ("coach", "hand", "move", "named", "totals"),
    [
        ("before", "75", "hit", "7+5+4", "12|16"),
        ("after", "75", "hit", "7+5 against", "12|16"),
        ("after", "75", "double", "7+5 against", "12|16"),
        ("after", "A5", "stay", "A+5 against", "16"),
        ("after", "KQ", "split", "K+Q is", "20|14"),
    ],
)
def test_nothing_that_is_said_names_a_hidden_total(seated, coach, hand, move, named, totals):
    players = seated(hand, "T9", "3T", draws="44", rules="casino", coach=coach)
    players.submit("coach", hide_totals="yes", coach=coach)
    pages = players.bet(10, 10), players.submit(move)
    said = " ".join(page.text(part) for page in pages for part in ("#status", "#situation"))
    assert named in players.page.text(".coach-says")
    assert re.findall(rf"(?<![\d.])(?:{totals}|19)(?![\d%]|\.\d)", said) == []
