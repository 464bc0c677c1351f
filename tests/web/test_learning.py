"""The chart's page, weak spots, and practice."""

import pytest
from msgspec.structs import replace

from hotseat_blackjack.coach.chart import first_decision, spot_of
from hotseat_blackjack.engine import CasinoRules, Move
from hotseat_blackjack.game.practice import Progress, Topic
from hotseat_blackjack.testing import Players


def cell(page, row, up_card):
    return page.soup.select_one(f'[data-row="{row}"][data-up="{up_card}"]')


def answer(players, cards, move, route="practice"):
    return players.submit(route, cards=cards, move=move)


def test_the_chart_is_for_the_query_else_the_table_else_the_defaults(players):
    page = players.look("/strategy")
    assert (cell(page, "hard-16", "T").text, cell(page, "soft-18", "4").text) == ("R", "Ds")
    players.start(rules="casino", surrender="no")
    assert cell(players.look("/strategy"), "hard-16", "T")["data-move"] == "hit"
    assert cell(players.look("/strategy?decks=6"), "hard-16", "T")["data-move"] == "surrender"
    page = players.look("/strategy?decks=9")
    assert (page.status, "from 1 to 8" in page.alert) == (400, True)


def test_only_new_charts_count_against_the_limit(make_app, monkeypatch):
    client = make_app(NEW_TABLE_LIMIT="9/minute").test_client()
    assert client.get("/strategy").status_code == 200
    monkeypatch.setattr("hotseat_blackjack.web.rates.CHART_LIMIT", "0/minute")
    paths = ("/strategy?payout=6:5&penetration=10", "/strategy?decks=3")
    assert [client.get(path).status_code for path in paths] == [200, 429]


def test_each_player_sees_their_own_mistakes_and_can_practise_them(seated):
    players = seated("65", "88", "67", rules="casino", coach="after")
    players.bet(100, 10)
    players.finish_round()
    page = players.look("/strategy")
    assert [missed.parent["data-row"] for missed in page.soup.select(".missed")] == ["hard-11"]
    assert page.text(".costliest").startswith("On hard 11 against a six, double. Missed 1 time")
    assert cell(players.look("/strategy?player=2"), "pair-8", "6").select(".missed")
    page = players.look("/practice?topic=mistakes&player=2")
    assert [card[0] for card in page.field("cards").split()] == ["8", "8", "6"]


def test_practice_answers_at_once_survives_a_restart_and_touches_no_table(seated, make_app):
    players = seated("23", "T9", "T7")
    table = players.look().html
    assert "no mistakes to practise" in players.look("/practice?topic=mistakes").story
    assert answer(players, "TS 3H 6D", "stay").story.startswith(
        "103 against 6 Right: stay on hard 13 against a six. "
        "Hitting 13 busts you 39% of the time. Staying lets the dealer run the risk: 42%"
    )
    assert players.page.text(".plate") == "Streak 1 1 of 300 learnt"
    page = answer(players, "6S 5H 6D", "hit")
    assert page.story.startswith("65 against 6 No. On hard 11 against a six the chart says double")
    assert "so twice the bet earns more" in page.story
    assert players.submit("practice", cards="6S 5H 6D", move="double", turn=1).html == page.html

    restarted = Players(make_app().test_client())
    restarted.client.set_cookie("blackjack", players.client.get_cookie("blackjack").value)
    assert "1 right of 2 answers; best streak 1." in restarted.look("/practice").text()
    assert restarted.look("/practice?topic=mistakes").values("data-total") == ["6", "11"]
    assert restarted.practise("double").text(".plate") == "Streak 1 1 of 1 learnt"
    assert restarted.look().html == table


@pytest.mark.parametrize(
    ("cards", "move"),
    [("", "hit"), ("TS 3H", "hit"), ("TS 3H 6D", "split"), ("AS KH 6D", "hit"), ("TS 3H 6D", "")],
)
def test_a_wrong_answer_form_is_refused(players, cards, move):
    players.look("/practice")
    assert (answer(players, cards, move).status, bool(players.page.alert)) == (400, True)


def test_a_first_visitors_progress_counts_as_a_new_table(make_app):
    app = make_app(NEW_TABLE_LIMIT="1/hour")
    first, second = Players(app.test_client()), Players(app.test_client())
    assert "Set-Cookie" not in first.look("/practice").headers
    second.look("/practice")
    assert [answer(p, "TS 3H 6D", "stay").status for p in (first, first, second)] == [200, 200, 429]


@pytest.mark.parametrize("topic", [Topic.HARD, Topic.SOFT, Topic.PAIR])
def test_a_topic_deals_its_own_hands_and_missed_ones_more_often(topic):
    rules = CasinoRules(decks=1)
    progress = Progress(seed=1).after(first_decision(rules, "9S", "9H", "6D"), Move.HIT)
    progress, spots = replace(progress, last=None), progress.spots_of(topic, ())
    dealt = [spot_of(replace(progress, answered=n).next_hand(rules, spots)) for n in range(100)]
    assert {spot.row.partition("-")[0] for spot in dealt} == {topic}
    assert (dealt.count(("pair-9", "6")) > 20) == (topic is Topic.PAIR)


def test_a_wrong_answer_is_told_what_is_wrong_with_that_move(players):
    players.look("/practice")
    assert "Doubling 13 takes exactly one card" in answer(players, "TS 3H 6D", "double").story


def test_a_miss_clears_after_two_right_answers(players):
    players.look("/practice")
    for move in ("hit", "double", "double"):
        answer(players, "6S 5H 6D", move)
        is_listed = players.look("/practice?topic=mistakes").field("cards") is not None
        assert is_listed == (players.page.field("turn") != "3")
