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
    assert tab.out_of_view(".setup .large, .setup nav a") == []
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
