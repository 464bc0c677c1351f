"""The course: its first lesson, its rules to remember, and its sets of hands."""

from collections import Counter
from itertools import pairwise

import pytest
from msgspec.structs import replace

from helpers.scale import scaled
from hotseat_blackjack.coach import by_the_chart
from hotseat_blackjack.coach.chart import Cell, chance_at, first_decision
from hotseat_blackjack.coach.spots import ALL_ROWS, SPOTS, Spot, spot_of
from hotseat_blackjack.engine import CasinoRules, Move
from hotseat_blackjack.learning.dealing import next_hand
from hotseat_blackjack.learning.first_lesson import MOMENTS
from hotseat_blackjack.learning.lessons import LESSONS, Rule, Topic
from hotseat_blackjack.learning.practice import Learner, PracticeSet
from hotseat_blackjack.narration.lessons import rule_in_words

RULES = CasinoRules()
TABLES = ["decks=6", "hole_card=no", "decks=1&soft17=hit", "double=9-11&double_after_split=no"]


def follow(players, selector):
    return players.look(players.page.soup.select_one(selector)["href"])


def buttons(page):
    return [button["value"] for button in page.soup.select(".moves button[value]")]


def press(players, move=""):
    return players.submit(players.page.soup.form["action"], move=move)


def through_the_first_lesson(players):
    yield players.look("/learn/first")
    for moment in MOMENTS[:-1]:
        yield press(players, moment.move or "")


def right_move(page):
    return by_the_chart(first_decision(RULES, *page.field("cards").split()))


def done(players, query=""):
    return [link.b.text for link in players.look(f"/learn?{query}").soup.select(".done a")]


def test_the_first_card_is_two_taps_from_the_first_page(players):
    players.look()
    follow(players, "main a[href^='/learn']")
    assert len(follow(players, "main .primary").cards(1)) == 2


def test_the_first_lesson_teaches_only_the_charts_moves():
    decisions = [moment for moment in MOMENTS if moment.move]
    assert [each.move for each in decisions] == [by_the_chart(each.view) for each in decisions]


def test_the_first_lessons_hands_end_as_its_words_say():
    nets = [moment.view.nets[0] / 100 for moment in MOMENTS if not moment.move]
    assert nets == [10, 10, 10, -10, 0, 15, 20, 20, 10]


def test_the_first_lesson_is_short_and_shows_each_button_once_it_is_taught(players):
    pages = list(through_the_first_lesson(players))
    assert max(len(page.text(".teaching").split()) for page in pages) <= 22
    first_seen = dict.fromkeys(move for page in pages for move in buttons(page))
    assert list(first_seen) == ["hit", "stay", "double", "split", "insure", "decline"]
    assert buttons(pages[0]) == ["hit"]
    assert any("“Stand”" in page.story for page in pages)


def test_a_wrong_tap_in_the_first_lesson_leaves_the_hand_as_it_was(players):
    cards = players.look("/learn/first?step=3").cards(1)
    page = press(players, "hit")
    assert page.cards(1) == cards
    assert "Not this time." in page.story


def test_the_first_lesson_leaves_a_game_alone_and_ends_with_a_table_with_hints(seated):
    players = seated("T6", "T9", "T7")
    table = players.look().html
    *_, end = through_the_first_lesson(players)
    assert players.look().html == table
    assert done(players) == ["Your first hands"]
    fields = {field["name"]: field["value"] for field in end.soup.select("#sit-down input")}
    players.submit("new", **fields)
    assert players.bet(10).values("data-advice")


@pytest.mark.parametrize("query", TABLES[: scaled(2, None)])
def test_the_rules_to_remember_are_exactly_the_chart(players, query):
    chart = {}
    for cell in players.look(f"/strategy?{query}").soup.select("[data-row]"):
        chart.setdefault(cell["data-row"], []).append(cell["data-move"])
    rules = players.look(f"/learn?{query}").soup.select("[data-rule]")
    said = [(row, r["data-moves"].split()) for r in rules for row in r["data-rows"].split()]
    assert sorted(said) == sorted(chart.items())
    assert len(rules) <= 25


RULES_IN_WORDS = {
    "Hard 13 or 14: stay against 2 to 6, otherwise hit.": (
        "hard-13 hard-14",
        "S S S S S H H H H H",
    ),
    "Hard 8 or less: always hit.": ("hard-7 hard-8", "H " * 10),
    "Hard 17 or more: always stay.": ("hard-17 hard-18", "S " * 10),
    "Hard 11: always double (if you cannot, hit).": ("hard-11", "Dh " * 10),
    "Soft 13 to 15: double against 5 or 6, otherwise hit.": (
        "soft-13 soft-14 soft-15",
        "H H H Dh Dh H H H H H",
    ),
    "Soft 18: stay against 2, 7 or 8, double against 3 to 6 (if you cannot, stay), "
    "otherwise hit.": ("soft-18", "S Ds Ds Ds Ds S S H H H"),
    "A pair of eights or aces: surrender against an ace, otherwise split.": (
        "pair-8 pair-A",
        "P " * 9 + "Rp",
    ),
    "A pair of nines: split against 2 to 6, 8 or 9, otherwise stay.": (
        "pair-9",
        "P P P P P S P P S S",
    ),
}


@pytest.mark.parametrize("words", RULES_IN_WORDS)
def test_a_rule_in_words(words):
    rows, moves = RULES_IN_WORDS[words]
    named = dict(zip("HSDPR", list(Move)[:5], strict=True))
    cells = tuple(Cell(named[each[0]], named[each[-1].upper()]) for each in moves.split())
    assert rule_in_words(Rule(tuple(rows.split()), cells)) == words


@pytest.mark.parametrize("decks", [1, 8])
def test_the_lessons_cover_the_chart_with_the_commonest_hands_first(decks):
    assert sorted(row for rows in LESSONS.values() for row in rows) == sorted(ALL_ROWS)
    chances = [sum(chance_at(Spot.named(s), decks) for s in lesson.spots) for lesson in LESSONS]
    assert all(earlier > later for earlier, later in pairwise(chances))
    blackjack = 2 * 4 * decks * 16 * decks / (52 * decks) / (52 * decks - 1)
    assert sum(chance_at(spot, decks) for spot in SPOTS) == pytest.approx(1 - blackjack)


def dealt(learner, topic, hands):
    learner = learner.practising(topic)
    return [spot_of(next_hand(replace(learner, seed=seed))) for seed in range(hands)]


def test_hands_come_as_often_as_a_shoe_deals_them():
    rows = Counter(spot.row for spot in dealt(Learner("Ada"), Topic.ALL, 300))
    assert sum(rows[row] for row in LESSONS[Topic.HARD]) / 300 == pytest.approx(0.37, abs=0.07)


@pytest.mark.parametrize(("best_scores", "comes_back"), [({}, False), ({Topic.PAIR: 19}, True)])
def test_a_lesson_mixes_in_the_mistakes_of_lessons_that_are_done(best_scores, comes_back):
    nines = first_decision(RULES, "9S", "9H", "6D")
    learner = Learner("Ada", best_scores=best_scores).after(nines, Move.HIT)
    strangers = [spot for spot in dealt(learner, Topic.SOFT, 30) if spot.row not in Topic.SOFT.rows]
    assert set(strangers) == ({spot_of(nines)} if comes_back else set())


def test_a_missed_hand_stays_until_it_is_put_right(players):
    players.look("/practice")
    players.submit("practice", cards="6S 5H 6D", move="hit")
    assert players.practise("stay").cards(1) == ["6S", "5H"]
    assert "Tap Double to go on." in players.look("/practice").story
    token = players.page.field("turn")
    assert players.practise("double").text(".plate") == "Hand 2 of 20 Streak 0"
    assert players.submit("practice", cards="6S 5H 6D", move="double", turn=token).notice


def test_a_set_ends_with_its_score_its_cost_and_the_next_lesson(players):
    players.look("/learn/hard?name=Ada")
    follow(players, "main .primary")
    for _hand in range(19):
        players.practise(right_move(players.page))
    players.submit(players.page.soup.form["action"], cards="TS 3H 6D", move="hit")
    page = players.practise("stay")
    # Staying on 10,3 against a six is worth about 0.08 of a bet more than hitting.
    assert page.story.startswith("19 of 20 right At a bet of 10, your mistakes would have cost 0.8")
    assert [each.text for each in page.soup.select(".acts *")[1:]] == [
        "Next: Very low and very high"
    ]
    assert players.practise("hit").text(".plate").startswith("Hand")
    assert done(players, "name=Ada") == ["Hard 12 to 16"]
    assert done(players, "name=Bo") == []


def test_the_last_basic_lesson_leads_to_the_casino_card(players, monkeypatch):
    monkeypatch.setattr(Learner, "has_done", lambda _learner, _lesson: True)
    players.look("/practice?topic=pair")
    for _hand in range(20):
        players.practise(right_move(players.page))
    assert players.page.text(".acts") == "Next: At the casino"
    follow(players, ".acts a")
    assert follow(players, "main .primary").text("h1") == "Your casino card"


def test_a_poor_set_offers_another_go(players):
    players.look("/practice?topic=easy")
    for _hand in range(20):
        right = right_move(players.page)
        players.practise("double")
        players.practise(right)
    assert follow(players, "#status a").text(".plate").startswith("Hand 1 of 20")


def test_a_set_scores_no_more_than_twenty_hands():
    learner = Learner("Ada", current_set=PracticeSet(Topic.HARD, answered=19, right=19))
    learner = learner.after(first_decision(RULES, "TS", "3H", "6D"), Move.HIT)
    learner = learner.after(first_decision(RULES, "TS", "4H", "6D"), Move.STAY)
    assert learner.current_set.answered == 20
    assert learner.best_scores == {Topic.HARD: 19}


def test_hands_that_were_learnt_before_the_course_count_towards_it(players):
    players.look("/practice")
    players.submit("practice", cards="TS 3H 6D", move="stay")
    assert players.look("/learn").text("[aria-current=step]") == "Hard 12 to 16 1 hand learnt"
    assert Learner("Ada", known=frozenset(Topic.SOFT.spots)).has_done(Topic.SOFT)
