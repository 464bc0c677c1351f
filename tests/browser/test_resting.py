"""No move by accident: the buttons rest, and a press meanwhile is dropped."""

import pytest

from helpers.browser import PHONE


def test_a_second_tap_or_click_on_hit_is_dropped_not_queued(visit):
    tab = visit("T2", "99", "7T", draws="8K", size=PHONE)
    for gap in (150, 400, 499):
        spot = tab.start().centre_of("Hit")
        tab.tap(spot).wait(gap).tap(spot).page.mouse.click(*spot)
        assert tab.button("Hit").get_attribute("aria-disabled") == "true", gap
        assert tab.answered().wait(500 - gap).button("Hit").get_attribute("aria-disabled") is None
        assert tab.wait().cards(1) == 3, gap
        assert tab.tap(spot).cards(1) == 4, gap


def test_a_double_tap_on_split_splits_once(visit):
    tab = visit("88", "TT", "67", draws="83", size=PHONE).start(rules="casino").click("Deal")
    tab.wait().tap(tab.centre_of("Split")).wait(300).tap(tab.centre_of("Split"))
    assert tab.page.locator('[data-seat="1"] [data-hand]').count() == 2


def test_a_tap_on_arriving_from_another_page_is_dropped(visit):
    tab = visit("23", "T9", "T7", draws="2", size=PHONE).start().go("/rules")
    with tab.page.expect_navigation():
        tab.page.get_by_text("Back to the table").tap()
    assert tab.wait(499).tap(tab.centre_of("Hit")).cards(1) == 2
    assert tab.wait(1).tap(tab.centre_of("Hit")).cards(1) == 3


def test_the_next_player_does_not_stay_too(visit):
    tab = visit(*["T9"] * 5, "T7", size=PHONE).start(seats=5, decks=2)
    x, y = tab.centre_of("Stay")
    assert tab.tap((x, y)).wait(649).tap((x + 28, y)).state == "seat 2"
    assert tab.wait(1).tap((x + 28, y)).state == "seat 3"


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_after_a_bust_the_rest_starts_when_the_card_lands(visit, motion):
    tab = visit("T6", "23", "T7", draws="K2", reduced_motion=motion).start()
    assert tab.press("h").wait(900).press("h").cards(2) == 2
    assert tab.wait(50).press("h").cards(2) == 3


def test_the_deals_animation_holds_up_no_move(visit):
    tab = visit("23", "T9", "T7", draws="2").start(rules="casino")
    assert tab.press("a").wait(500).press("h").cards(1) == 3


def test_keys_go_by_the_letter_or_else_by_the_place(visit):
    tab = visit("23", "T9", "T7", draws="2")
    for layout, key, code, cards, state in [
        ("Russian", "р", "KeyH", 3, "seat 1"),
        ("Hebrew", "ד", "KeyS", 2, "seat 2"),
        ("Dvorak H", "h", "KeyJ", 3, "seat 1"),
        ("Dvorak O", "o", "KeyS", 2, "seat 1"),
        ("other Latin", "ş", "KeyS", 2, "seat 1"),
    ]:
        tab.start().page.dispatch_event("#status", "keydown", {"key": key, "code": code})
        assert (tab.answered().cards(1), tab.state) == (cards, state), layout


@pytest.mark.parametrize("script", [True, False])
def test_a_doubled_press_does_not_skip_the_end_of_a_match(visit, script):
    tab = visit("T9", "T7", size=PHONE, java_script_enabled=script).start(seats=1, match=1)
    spot = tab.centre_of("Stay")
    tab.click("Stay").wait(300).tap(spot).wait()
    # Without scripts the test has no clock to move, so it ends the animations itself.
    tab.page.evaluate("document.getAnimations().forEach(each => each.finish())")
    assert tab.page.locator("#champion").inner_text().strip() == "Ada wins the match!"
    assert tab.out_of_view("[data-card], #champion") == []
    assert (tab.press("a") if script else tab.click("Rematch")).state == "seat 1"


@pytest.mark.parametrize(("rules", "script"), [("classic", False), ("casino", True)])
def test_the_coachs_mode_applies_when_chosen_and_makes_no_move(visit, rules, script):
    tab = visit("23", "T9", "T7", java_script_enabled=script).start(rules=rules)
    before = (tab.state, tab.cards(1))
    if script:
        tab.open_menu().page.get_by_label("Keyboard shortcuts").focus()
        tab.press("Enter").press("a").press("Escape")
    tab.open_menu().click("Verdict after")
    assert set(tab.read('[name=coach][aria-pressed="true"]', "element.value")) == {"after"}
    assert (tab.state, tab.cards(1)) == before


def test_no_shortcut_acts_while_a_bet_is_typed(visit):
    tab = visit("23", "T9", "T7").start(rules="casino")
    tab.page.fill("#bet1", "")
    tab.page.keyboard.type("all")
    assert (tab.answered().state, tab.page.input_value("#bet1")) == ("betting", "all")


def test_enter_goes_through_the_bets_before_it_deals(visit):
    tab = visit("23", "T9", "T7").start(rules="casino")
    assert tab.read("[data-player]", "element.enterKeyHint") == ["next", "go"]
    tab.page.fill("#bet1", "20")
    assert tab.press("Enter").state == "betting"
    assert tab.press("5").page.input_value("#bet2") == "5"
    assert tab.press("Enter").state == "seat 1"


@pytest.mark.parametrize("fold", ["#menu", "details.count"])
def test_the_keyboard_stays_in_an_open_fold_of_the_masthead(visit, fold):
    tab = visit("23", "T9", "T7", draws="2").start("deal", rules="casino", coach="before", bet1=10)
    tab.page.locator(f"{fold} > summary").click()
    for key in ["Tab"] * 25 + ["Shift+Tab"] * 25:
        tab.page.keyboard.press(key)
        assert tab.read(f"{fold} :focus", "true") == [True], key
    assert tab.wait().press("h").cards(1) == 2
    assert tab.press("Escape").press("h").cards(1) == 3
