"""The forms round the table: what they suggest, and that they lose nothing."""

import pytest

from helpers.browser import PHONE, SMALL_PHONE


@pytest.mark.parametrize("script", [True, False])
def test_set_up_survives_a_look_at_the_rules(visit, script):
    tab = visit(java_script_enabled=script).go("/")
    tab.page.check("[name=seats][value='3']")
    tab.page.fill("#name3", "Cy")
    tab.page.click("main summary")
    tab.page.check("[name=match][value='5']")
    tab.go("/rules").page.go_back()
    if script:
        tab.go("/rules").go("/new")
    assert tab.page.input_value("#name3") == "Cy"
    assert tab.page.is_checked("[name=match][value='5']")


def test_an_edited_name_is_kept_until_it_is_saved_by_enter(visit):
    tab = visit("AK", "T9", "T7").start().go("/players")
    tab.page.fill("#name2", "Bob")
    tab.go("/rules").go("/players")
    with tab.page.expect_navigation():
        tab.page.press("#name2", "Enter")
    assert tab.page.request.get("/history.json").json()["players"] == ["Ada", "Bob"]


def test_the_rule_for_21_is_suggested_to_three_and_start_stays_in_view(visit):
    tab = visit(size=SMALL_PHONE, java_script_enabled=False).go("/")
    assert not tab.page.is_visible("#twenty_one")
    assert tab.out_of_view(".setup .large, .ways-in > *") == []
    tab.page.set_viewport_size(PHONE)
    tab.page.check("[name=seats][value='3']")
    assert tab.out_of_view(".setup .large, .suggestion") == []
    assert tab.page.is_visible(".suggestion")
    tab.page.check("[name=twenty_one][value=stays]")
    tab.leave_by("Start the game")
    assert tab.page.request.get("/history.json").json()["rules"]["twenty_one"] == "stays"


def test_half_a_code_is_kept_until_it_is_sent(visit):
    tab = visit().go("/at")
    tab.page.fill("#code", "ab")
    assert tab.go("/language").go("/at").page.input_value("#code") == "ab"
    with tab.page.expect_navigation():
        tab.page.press("#code", "Enter")
    assert tab.go("/at").page.input_value("#code") == ""


def change_language(tab, tag):
    tab.open_menu().page.click("#menu a[href^='/language']")
    with tab.page.expect_navigation():
        tab.page.click(f"[name=language][value={tag}]")
    return tab.wait()


def test_the_charts_rules_are_kept_until_they_are_sent(visit):
    tab = visit().go("/strategy")
    tab.page.click("main summary")
    tab.page.check("[name=decks][value='2']")
    assert change_language(tab, "es").page.is_checked("[name=decks][value='2']")
    with tab.page.expect_navigation():
        tab.page.click("details form button")
    assert not tab.go("/strategy").page.is_checked("[name=decks][value='2']")


def test_a_stepped_count_survives_a_change_of_language(visit):
    tab = visit("T9", "T7").start(rules="casino", seats=1, coach="after")
    tab.post("coach", quiz="yes").post("deal stay", bet1=10)
    for _ in range(3):
        tab.page.click("[data-by='-1']")
    assert change_language(tab, "de").page.input_value("#count") == "−3"


def test_a_first_deck_comes_back_with_its_place_and_answers(visit):
    tab = visit().go("/practice/count")
    deck = tab.read("[data-card]", "element.dataset.card")
    tab.page.select_option("#pace", label="60 a minute")
    tab.press("a").wait(13000).page.fill("#count1", "-4")
    tab.page.click("#check")
    change_language(tab.wait(2000), "fr")
    assert tab.read(".card.showing", "element.dataset.card") == [deck[14]]
    assert tab.read("[data-card]", "element.dataset.card") == deck
    assert tab.page.input_value("#count1") == "-4"
    assert tab.page.input_value("[name=milliseconds]") == "14000"


def test_set_up_sent_into_a_network_cut_is_kept_until_it_is_taken(visit):
    tab = visit().go("/new")
    tab.page.fill("#name1", "Ada")
    tab.page.route("**/new", lambda route: route.abort(), times=1)
    with tab.page.expect_event("requestfailed"):
        tab.page.press("#name1", "Enter")
    assert tab.go("/new").page.input_value("#name1") == "Ada"
    tab.leave_by("Start the game").start(name1="Cy")
    assert tab.go("/new").page.input_value("#name1") == "Cy"


@pytest.mark.parametrize("script", [True, False])
def test_an_untouched_default_name_is_not_stored_in_another_language(visit, script):
    tab = visit("AK", "T9", "T7", locale="es", java_script_enabled=script).start(name2="")
    tab.go("/players").page.fill("#name1", "Dealer")
    tab.page.press("#name1", "Enter")
    tab.page.wait_for_selector(".problems")
    change_language(tab, "de").page.fill("#name1", "Al")
    with tab.page.expect_navigation():
        tab.page.press("#name1", "Enter")
    assert tab.page.request.get("/history.json").json()["players"] == ["Al", "Player 2"]


def test_the_rules_read_from_set_up_are_the_forms_and_lead_back_to_it(visit):
    tab = visit().start(rules="casino", payout="6:5").go("/new")
    tab.page.fill("#name1", "Cy")
    tab.page.check("[name=payout][value='3:2']")
    tab.page.fill("#decks", "2")
    with tab.page.expect_navigation():
        tab.page.click("text=Read the casino rules")
    text = tab.page.text_content("main")
    assert "Blackjack pays 3 to 2" in text
    assert "plays with 2 decks" in text
    with tab.page.expect_navigation():
        tab.page.click("main .back")
    assert tab.read("#name1, #decks", "element.value") == ["Cy", "2"]
