"""The counting drills, answered from what their pages show."""

import math
import re
from random import Random

import pytest

from hotseat_blackjack.coach.plays import plays_for
from hotseat_blackjack.engine import CasinoRules
from hotseat_blackjack.learning.count_drills import CountDecision, Tray
from hotseat_blackjack.testing import Players

TAGS = dict.fromkeys("23456", 1) | dict.fromkeys("789", 0) | dict.fromkeys("TJQKA", -1)


@pytest.fixture
def learner(make_app):
    return Players(make_app().test_client())


def look(learner, step, more=""):
    return learner.look(f"/practice/count?step={step}{more}")


def answer(learner, page, **fields):
    action = page.soup.select_one("form[method=post]")["action"]
    asked = {name: page.field(name) for name in ("turn", "seed")}
    return learner.submit(action[1:], **asked | fields)


def counts_on(page):
    tags = [TAGS[card[0]] for card in page.values("data-card")]
    return [sum(tags[:seen]) for seen in (12, 24, 36, 48)]


def count_deck(learner, errors=(0, 0, 0, 0), **fields):
    page = look(learner, "running")
    said = {f"count{n + 1}": count + errors[n] for n, count in enumerate(counts_on(page))}
    return page, answer(learner, page, **said | fields)


def true_count_on(page, decks=6):
    [running], [discards] = page.values("data-count"), page.values("data-discards")
    return int(running) / (decks - int(discards) / 52)


def standing(page):
    return int(*page.values("data-right")), int(*page.values("data-answered"))


def test_looking_stores_nothing_and_a_first_visitor_is_judged_on_the_deck_shown(learner):
    cookies = look(learner, "running").headers.getlist("Set-Cookie")
    assert [cookie.partition("=")[0] for cookie in cookies] == ["blackjack-drill"]
    asked, page = count_deck(learner)
    assert len(set(asked.values("data-card"))) == 48
    assert (page.values("data-verdict"), standing(page)) == (["right"], (1, 1))
    following = look(learner, "running").values("data-card")
    assert asked.values("data-card") != following == look(learner, "running").values("data-card")


@pytest.mark.parametrize(
    ("errors", "stretches", "where"),
    [
        ((0, 1, 1, 1), "sound slip sound sound", "cards 13 to 24"),
        ((-1, 0, 0, 0), "slip slip sound sound", "cards 1 to 12"),
        ((0, 0, 0, 2), "sound sound sound slip", "cards 37 to 48"),
    ],
)
def test_a_wrong_count_is_traced_to_its_stretch(learner, errors, stretches, where):
    asked, page = count_deck(learner, errors)
    assert page.values("data-stretch") == stretches.split()
    assert where in page.story
    tags = [TAGS[card[0]] for card in asked.values("data-card")]
    assert [int(tag) for tag in page.values("data-tag")] == tags
    after = [int(each.text.replace("−", "-")) for each in page.soup.select(".counted b")]
    assert after == [sum(tags[: seen + 1]) for seen in range(48)]
    assert standing(page) == (0, 1)


def test_only_a_right_timed_deck_sets_the_best_time(learner):
    assert "48 cards in 40.0 seconds" in count_deck(learner, milliseconds=40000)[1].story
    count_deck(learner, (0, 0, 0, 1), milliseconds=20000)
    count_deck(learner, milliseconds=50000)
    assert "3 of 4 right Streak 2 Best 40.0 s" in count_deck(learner)[1].text(".standing")
    assert "Best 31.5 s" in count_deck(learner, milliseconds=31500)[1].text(".standing")


@pytest.mark.parametrize(
    ("typed", "read"), [("+3", "+3"), ("−2", "−2"), (" 0 ", "0"), ("٣", "+3"), ("-0", "0")]
)
def test_a_count_is_read_as_people_type_it(learner, typed, read):
    page = answer(learner, look(learner, "true"), count=typed)
    assert page.text("[data-verdict] b") in (f"{read} is right.", f"No, not {read}.")


@pytest.mark.parametrize("typed", ["three", "", "1.5", "--2", "9" * 30])
def test_nonsense_gets_its_cause_and_the_same_deck_with_all_that_was_typed(learner, typed):
    asked, page = count_deck(learner, count2=typed, milliseconds=30000)
    assert page.status == 400
    assert "whole number" in page.alert
    assert page.values("data-card") == asked.values("data-card")
    kept = {name: page.field(name) for name in ("count1", "count3", "count4", "milliseconds")}
    page = answer(learner, page, count2=counts_on(asked)[1], **kept)
    assert standing(page) == (1, 1)
    assert "30.0 seconds" in page.story


@pytest.mark.parametrize(
    ("tray", "fair"),
    [
        (Tray(6, 6, 156), [2]),  # 6 ÷ 3.5 to 6 ÷ 2.5
        (Tray(9, 6, 208), [4, 5, 6]),  # 9 ÷ 2.5 to 9 ÷ 1.5
        (Tray(-5, 6, 182), [-3, -2]),  # −5 ÷ 2 is a half
        (Tray(3, 1, 26), list(range(4, 13))),  # 3 ÷ 0.75 to 3 ÷ 0.25
        (Tray(0, 8, 26), [0]),
    ],
)
def test_any_fair_estimate_of_the_decks_is_right(tray, fair):
    assert list(tray.fair_answers) == fair


@pytest.mark.parametrize("decks", [1, 2, 6, 8])
def test_the_true_count_is_judged_for_the_shoe_chosen_and_its_working_shown(learner, decks):
    page = look(learner, "true", f"&decks={decks}")
    for _ in range(5):
        true = true_count_on(page, decks)
        page = answer(learner, page, count=round(true))
        worked = re.search(rf"Decks left: {decks} − .* = ([+−]?[\d.]+)\.", page.story)[1]
        assert math.isclose(float(worked.replace("−", "-")), true, abs_tol=0.051)
    assert standing(answer(learner, page, count=40)) == (5, 6)


def test_every_play_is_asked_on_both_sides_of_its_index_and_never_at_it():
    plays, chance = plays_for(CasinoRules()), Random(1)
    asked = [CountDecision.drawn(chance, plays) for _ in range(2000)]
    both = {(p.spot and str(p.spot), p.index, move) for p in plays for move in (p.move, p.below)}
    assert {(each.spot, each.index, each.right_move) for each in asked} == both
    assert min(abs(each.true_count - each.index) for each in asked) >= 0.5


def test_a_play_is_judged_by_the_count_and_the_answer_gives_its_index(learner):
    page, right = look(learner, "plays"), 0
    assert "one of the two moves" in answer(learner, page, move="fold").alert
    assert answer(learner, page).status == 400
    for _ in range(12):
        [count], button = page.values("data-count"), page.soup.select_one("[name=move]")
        page = answer(learner, page, move=button["value"])
        move, index, below = re.search(r": (\w+) from (\S+) up, (\w+) below", page.story).groups()
        best = move if int(count) >= float(index.replace("−", "-")) else below
        is_right = best.lower() == button["value"]
        assert page.values("data-verdict") == ["right" if is_right else "wrong"]
        right += is_right
    assert standing(page) == (right, 12)


def test_an_answer_from_a_stale_tab_counts_nothing_and_says_so(learner):
    first, other_tab, other_step = (look(learner, step) for step in ("true", "true", "running"))
    answer(learner, first, count=40)
    for stale, typed in ((first, 40), (other_tab, 40), (first, "nonsense")):
        page = answer(learner, stale, count=typed)
        assert page.notice
        assert standing(page) == (0, 1)
    page = answer(learner, other_step, count1=0, count2=0, count3=0, count4=40)
    assert (page.notice, standing(page)) == (None, (0, 1))


def test_an_answer_is_not_judged_by_the_rules_of_a_table_set_up_since(learner):
    asked = look(learner, "true", "&name=Ada")
    learner.start(rules="casino", decks=2)
    page = answer(learner, asked, count=1)
    assert standing(page)[1] == 1
    assert "Decks left: 6 −" in page.story


def test_progress_belongs_to_a_name(learner):
    answer(learner, look(learner, "true", "&name=Ada"), count=40)
    assert standing(look(learner, "true", "&name=Bo")) == (0, 0)
    assert standing(look(learner, "true", "&name=ada")) == (0, 1)


@pytest.mark.parametrize("query", ["step=sums", "decks=9"])
def test_a_wrong_query_is_explained(learner, query):
    page = learner.look(f"/practice/count?{query}")
    assert page.status == 400
    assert query.partition("=")[2] in page.alert


@pytest.mark.parametrize(("language", "half"), [("en", "0.5 "), ("es", "0,5 "), ("fr", "0,5 ")])
def test_decks_are_not_written_with_the_two_places_of_chips(learner, language, half):
    learner.submit("language", language=language)
    assert half in look(learner, "true").text("#story")


def test_a_wrong_play_is_told_which_move_was_right_and_which_was_not(learner):
    for _ in range(40):
        page = look(learner, "plays")
        played, other = (move.title() for move in page.values("value", "#move"))
        page = answer(learner, page, move=played.lower())
        if page.values("data-verdict") == ["wrong"]:
            break
    assert page.text("[data-verdict] b").endswith(f"the right move is {other}, not {played}.")


def test_the_pile_is_called_the_discards_on_the_felt(learner):
    assert "The pile is the discards" in look(learner, "true").text(".beside")


def test_the_counting_lesson_leads_through_its_drills_and_back_to_the_course(learner):
    def link(selector):
        return learner.page.soup.select_one(selector)["href"]

    learner.look("/counting")
    assert "step=running" in link("main a.primary")
    assert look(learner, "running").text(".onward") is None
    count_deck(learner)
    page = learner.look(link(".onward"))
    answer(learner, page, count=round(true_count_on(page)))
    assert "step=plays" in link(".onward")
    learner.look("/counting")
    learner.look(link("main a.primary"))
    while learner.page.values("data-right") == ["0"]:
        answer(learner, learner.page, move=learner.page.values("value", "#move")[0])
    assert link(".onward").startswith("/learn?")
