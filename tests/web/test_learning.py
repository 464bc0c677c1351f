"""The chart's page, weak spots, and practice."""

import pytest

from helpers.guests import guests_of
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
    monkeypatch.setattr("hotseat_blackjack.web.limits.CHART_LIMIT", "0/minute")
    paths = ("/strategy?payout=6:5&penetration=10", "/strategy?decks=3")
    assert [client.get(path).status_code for path in paths] == [200, 429]


def test_each_player_sees_their_own_mistakes_and_can_practise_them(seated):
    players = seated("65", "88", "67", rules="casino", coach="after")
    players.bet(100, 10)
    players.finish_round()
    page = players.look("/strategy")
    assert [missed.parent["data-row"] for missed in page.soup.select(".missed")] == ["hard-11"]
    assert page.text(".costliest").startswith("On hard 11 against a six: Double. Missed 1 time")
    assert cell(players.look("/strategy?name=Bo"), "pair-8", "6").select(".missed")
    page = players.look("/practice?topic=mistakes&name=Bo")
    assert [card[0] for card in page.field("cards").split()] == ["8", "8", "6"]


def test_practice_answers_at_once_survives_a_restart_and_touches_no_table(seated, make_app):
    players = seated("23", "T9", "T7")
    table = players.look().html
    assert "no mistakes to practise" in players.look("/practice?topic=mistakes").story
    assert answer(players, "TS 3H 6D", "stay").story.startswith(
        "103 · 6 Right: Stay on hard 13 against a six. "
        "Hitting 13 busts you 39% of the time. Stay, and a dealer who shows a six busts 42%"
    )
    assert players.page.text(".plate") == "Hand 2 of 20 Streak 1"
    page = answer(players, "6S 5H 6D", "hit")
    assert page.story.startswith("No. On hard 11 against a six the rule says Double")
    assert "so twice the bet earns more" in page.story
    stale = players.submit("practice", cards="6S 5H 6D", move="double", turn=1)
    assert ("did not count" in stale.notice, stale.field("turn")) == (True, "2")

    restarted = Players(make_app().test_client())
    restarted.client.set_cookie("blackjack", players.client.get_cookie("blackjack").value)
    assert "1 right of 2 answers; best streak 1." in restarted.look("/practice").text()
    assert restarted.look("/practice?topic=mistakes").values("data-total") == ["6", "11"]
    assert restarted.practise("double").text(".plate") == "1 right answer to go Streak 1"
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


def test_a_wrong_answer_is_told_what_is_wrong_with_that_move(players):
    players.look("/practice")
    assert "Doubling 13 takes exactly one card" in answer(players, "TS 3H 6D", "double").story


def test_a_miss_clears_after_two_right_answers(players):
    players.look("/practice")
    answer(players, "6S 5H 6D", "hit")
    players.practise("double")  # putting it right on the spot does not count
    for is_listed in (True, False):
        answer(players, "6S 5H 6D", "double")
        assert bool(players.look("/practice?topic=mistakes").field("cards")) is is_listed


def mistakes(players, who=""):
    """The ranks that the drill of mistakes deals, the dealer's last."""
    cards = players.look(f"/practice?topic=mistakes&name={who}").field("cards")
    return cards and "".join(card[0] for card in cards.split())


def coached(seated, *hands, moves, draws="", **options):
    players = seated(*hands, draws=draws, rules="casino", coach="after", **options)
    players.bet(*[10] * (len(hands) - 1))
    for move in moves.split():
        players.submit(move)
    players.finish_round()
    return players


def test_mistakes_are_a_person_s_own_and_outlive_the_game(seated):
    players = coached(seated, "65", "88", "67", moves="stay stay")
    players.start(name1="Bo", name2="Cy")
    assert [mistakes(players, who) for who in (" ADA", "bo", "Cy", "")] == [
        "656",
        "886",
        None,
        "886",
    ]
    assert players.look("/practice?name=Dealer").status == 400


def test_a_table_s_mistake_clears_in_the_drills_and_a_drill_s_at_the_table(seated):
    players = coached(seated, "TT", "6T", moves="hit", draws="5")
    for _ in range(2):
        assert mistakes(players) == "TT6"
        players.practise("stay")
    assert (mistakes(players), players.look("/strategy").soup.select(".missed")) == (None, [])
    players.look("/practice")
    answer(players, "TS TH 6D", "hit")
    for _ in range(2):
        assert mistakes(players) == "TT6"
        players.look()
        players.start(seats=1, name1="Ada", rules="casino", coach="before")
        players.bet(10)
        players.stay()
    assert mistakes(players) is None


def test_a_hand_is_no_longer_learnt_once_missed_or_under_rules_that_change_its_answer(seated):
    players = seated("TT", "6T", draws="5", rules="casino", coach="after")
    players.look("/practice")
    for cards, move in (("TS TH 6D", "stay"), ("TS 6H TD", "surrender"), ("TS 3H 6D", "stay")):
        answer(players, cards, move)
    assert "3 of 300" in players.page.text(".learnt")
    assert "2 of 300" in players.look("/practice?surrender=no").text(".learnt")
    players.look()
    players.bet(10)
    players.hit()
    assert "2 of 300" in players.look("/practice").text(".learnt")


@pytest.mark.parametrize(
    ("hands", "draws", "moves", "options", "asked", "right"),
    [
        (("A2", "4T"), "5T", "hit hit", {}, "A254", "stay"),
        (("53", "6T"), "3", "hit stay", {}, "5336", "hit"),
        (("53", "6"), "3", "hit stay", {"hole_card": "no"}, "5336", "hit"),
        (("T9", "A7"), "", "insure", {}, "T9A", "decline"),
        (("AK", "A7"), "", "insure", {}, "AKA", "decline"),
        (("88", "6T"), "3T", "split stay", {"double_after_split": "no"}, "836", "hit"),
    ],
)
def test_a_mistake_is_drilled_as_the_decision_that_it_was(
    make_app, hands, draws, moves, options, asked, right
):
    (first, second), (up, *hole) = hands
    ranks = [first, up, second, *hole, *draws]
    stack = " ".join(rank + "SHDC"[place % 4] for place, rank in enumerate(ranks))
    players = Players(make_app(STACKED_CARDS=stack).test_client())
    players.start(seats=1, rules="casino", coach="after", **options)
    players.bet(10)
    for move in moves.split():
        players.submit(move)
    players.start()
    assert mistakes(players) == asked
    assert players.practise(right).text(".coach-says b").startswith("Right")
    players.practise(right)
    assert mistakes(players) is None


def test_a_record_follows_a_new_name(seated):
    players = coached(seated, "65", "67", moves="stay")
    players.rename(1, "Al")
    assert [mistakes(players, who) for who in ("Ada", "Al")] == [None, "656"]


def test_a_guest_s_mistakes_stay_on_its_own_phone(seated):
    host = seated("65", "67", rules="casino", coach="after")
    [guest] = guests_of(host, 1)
    guest.bet(10)
    guest.stay()
    assert [mistakes(each, "Ada") for each in (guest, host)] == ["656", None]


def test_looking_again_at_practice_under_new_rules_is_not_limited(make_app, monkeypatch):
    players = Players(make_app(NEW_TABLE_LIMIT="9/minute").test_client())
    players.look("/practice")
    answer(players, "TS 3H 6D", "stay")
    assert players.look("/practice?decks=7").status == 200
    monkeypatch.setattr("hotseat_blackjack.web.limits.CHART_LIMIT", "0/minute")
    assert [players.look(f"/practice?decks={decks}").status for decks in (7, 3)] == [200, 429]
