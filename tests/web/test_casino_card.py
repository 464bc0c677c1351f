"""The named tables, and the card to take to a casino."""

import pytest

from hotseat_blackjack.coach import chart

SIX_TO_FIVE = "soft17=hit&surrender=no&payout=6:5"


def rules_on(page):
    return [(rule.attrs, rule.text) for rule in page.soup.select("[data-rule]")]


def test_each_table_has_its_edge(players):
    edges = players.look("/learn/tables").soup.select(".tables bdi")
    assert [edge.text for edge in edges] == ["0.33", "0.62", "1.97", "0.61"]


@pytest.mark.parametrize("place", range(4))
def test_one_tap_chooses_a_table_for_the_same_person(players, place):
    link = players.look("/learn/tables?name=Bo&decks=6").soup.select(".tables a")[place]
    course = players.look(link["href"])
    assert course.text(".named-table b") == link.b.text
    assert course.text(".learner summary bdi") == "Bo"
    tables = players.look(course.soup.select_one(".for-table a")["href"])
    assert tables.text("main [aria-current] b") == link.b.text


@pytest.mark.parametrize(
    ("query", "name"), [("penetration=50", "A good table"), ("payout=6:5", "Your own rules")]
)
def test_a_table_is_named_by_what_its_sign_says(players, query, name):
    assert players.look(f"/learn?{query}").text(".for-table") == f"Lessons for: {name}"
    assert players.look(f"/learn/tables?{query}").text("main [aria-current] b") == name


def test_the_course_needs_only_its_own_chart(players, monkeypatch):
    asked, chart_for = set(), chart.chart_for
    monkeypatch.setattr(
        chart, "chart_for", lambda rules: asked.add(chart.as_charted(rules)) or chart_for(rules)
    )
    players.look("/learn")
    assert len(asked) == 1


def test_the_card_has_the_courses_rules_and_the_charts_edge(players):
    card = players.look(f"/learn/card?{SIX_TO_FIVE}")
    assert rules_on(card) == rules_on(players.look(f"/learn?{SIX_TO_FIVE}"))
    edges = players.look(f"/strategy?{SIX_TO_FIVE}").soup.select("[data-edge]")
    assert card.soup.select("[data-edge]") == edges


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("", "Expected loss: 2.31. Usual swing: about 96 up or down. That is for 70 hands"),
        ("bet=", "An hour at a bet of 10 "),
        ("bet=+$25.00", "Expected loss: 5.77. Usual swing: about 240 up or down."),
        (SIX_TO_FIVE, "Expected loss: 13.82."),
        ("", "Even the best play loses on average."),
        ("decks=1", "Expected win: 1.44."),
        ("decks=1", "best play wins a little under these rules"),
    ],
)
def test_the_card_says_what_to_expect_of_an_hour(players, query, words):
    assert words in players.look(f"/learn/card?{query}").text(".hour")


@pytest.mark.parametrize("bet", ["0", "501", "-5", "2.5", "ten"])
def test_a_wrong_bet_is_refused_with_its_cause(players, bet):
    page = players.look(f"/learn/card?bet={bet}")
    assert page.status == 400
    assert f"from 1 to 500, not “{bet}”" in page.text(".problems")
