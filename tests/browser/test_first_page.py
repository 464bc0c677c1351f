"""The first page's ways in, and a round against computer players."""

import pytest

from helpers.scale import scaled

PHONE = {"width": 390, "height": 664}


@pytest.mark.parametrize("locale", scaled(["fr"], ["en", "es", "fr", "de", "zh-CN", "ar"]))
def test_the_first_page_fits_a_phone(visit, locale):
    tab = visit(size=PHONE, locale=locale).go("/")
    assert tab.out_of_view("#match, .setup .large, .ways-in > *, .setup nav a") == []


def test_the_form_shows_the_defaults_of_what_is_chosen(visit):
    tab = visit(size=PHONE).go("/")
    assert tab.read("#decks, #penetration", "element.value") == ["1", "0"]
    tab.page.click("main summary")
    tab.page.fill("#penetration", "50")
    tab.page.check("[name=rules][value=casino]")
    tab.page.check("[name=computers][value='1']")
    assert tab.read("#decks, #penetration", "element.value") == ["6", "50"]
    assert tab.read("#name1, #name2", "element.placeholder") == ["Player 1", "Computer 1"]


def test_a_seat_is_always_left_for_a_person(visit):
    tab = visit(size=PHONE).go("/")
    tab.page.click("main summary")
    tab.page.check("[name=computers][value='4']")
    assert tab.read("[name=seats]:checked", "element.value") == ["5"]
    tab.page.check("[name=seats][value='2']")
    assert tab.read("[name=computers]:checked", "element.value") == ["1"]


def test_the_fold_opens_without_moving_from_under_the_finger(visit):
    tab = visit(size=PHONE).go("/")
    shut = tab.read("main summary", "element.offsetTop")
    tab.page.click("main summary")
    assert tab.read("main summary", "element.offsetTop") == shut


def test_computers_move_one_by_one_and_a_tap_skips_to_the_result(visit):
    tab = visit("T9", "T2", "T8", "T7", draws="7", size=PHONE).go("/").leave_by("Play alone")
    tab.click("Deal").wait().click("Stay")
    tab.page.evaluate("document.getAnimations().forEach(each => each.pause())")
    shown = "element.checkVisibility({visibilityProperty: true}) && element.textContent"
    for moment, call in ((100, "Hit"), (800, "Stay")):
        tab.page.evaluate(f"document.getAnimations().forEach(a => (a.currentTime = {moment}))")
        assert list(filter(None, tab.read(".call", shown))) == [call]
    tab.page.clock.run_for(600)
    tab.tap((195, 100))
    assert tab.page.evaluate("document.getAnimations().filter(a => a.animationName).length") == 0
    assert not any(tab.read(".call", shown))
    assert tab.wait().faults() == []
