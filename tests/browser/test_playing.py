import pytest

from helpers.browser import DESKTOP, PHONE, Tab

ROUND = ("T6", "T9", "T7")
sizes = pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])


@pytest.mark.parametrize("script", [True, False])
def test_a_whole_round_by_mouse(visit, script):
    tab = visit(*ROUND, draws="K", java_script_enabled=script)
    tab.page.get_by_label("Name at seat 2").fill("Bo")
    for button in ("Start the game", "Hit", "Stay"):
        tab.click(button)
    assert tab.story.endswith("Bo wins: 19 is closest to 21.")
    assert tab.page.locator("kbd").first.is_visible() == script
    tab.click("Play again")
    assert tab.story.startswith("Round 2")


def test_a_whole_round_by_keys_with_focus_on_what_happened(visit):
    tab = visit(*ROUND, draws="K").start()
    for key in ("h", "Shift+S", "a"):
        tab.wait()
        tab.press(key)
        tab.page.wait_for_selector("#status:focus")
    assert tab.story.startswith("Round 2")


def test_other_keys_modifiers_and_auto_repeat_do_nothing(visit):
    tab = visit("23", "T9", "T7", draws="22").start()
    for key in ("x", "a", "d", "Enter", "Space", '"', "Control+h", "Alt+h", "Meta+s"):
        tab.page.keyboard.press(key)
    with tab.page.expect_navigation():
        tab.page.keyboard.down("h")
    tab.page.keyboard.down("h")
    tab.wait()
    assert (tab.state, tab.cards(1), tab.errors) == ("seat 1", 3, [])


def test_keys_can_be_switched_off_for_good(visit):
    tab = visit(*ROUND).start()
    tab.page.get_by_text("Table options").click()
    tab.page.get_by_label("Keyboard shortcuts").uncheck()
    tab.page.reload()
    tab.page.keyboard.press("s")
    tab.wait()
    assert tab.state == "seat 1"
    assert not tab.page.locator("kbd").first.is_visible()


@sizes
@pytest.mark.parametrize(("seats", "script"), [(2, False), (2, True), (3, True)])
def test_a_slow_double_click_neither_spends_a_turn_nor_skips_the_result(visit, size, seats, script):
    tab = visit(*["T9"] * seats, "T7", size=size, java_script_enabled=script).start(seats=seats)
    for expected in [*(f"seat {seat}" for seat in range(2, seats + 1)), "over"]:
        spot = tab.centre_of("Stay")
        with tab.page.expect_navigation():
            tab.page.mouse.click(*spot)
        tab.wait(400)
        tab.page.mouse.click(*spot)
        tab.wait()
        assert tab.state == expected


@pytest.mark.parametrize(("key", "then"), [("s", "s"), ("h", "h"), ("h", "s")])
def test_a_second_key_press_does_not_spend_the_next_turn(visit, key, then):
    tab = visit(*ROUND, draws="K").start()
    tab.press(key)
    tab.wait(400)
    tab.page.keyboard.press(then)
    tab.wait()
    assert (tab.state, tab.cards(2)) == ("seat 2", 2)


def test_a_quick_double_click_on_hit_deals_one_card(visit):
    tab = visit("23", "T9", "T7", draws="22").start()
    tab.page.mouse.dblclick(*tab.centre_of("Hit"), delay=70)
    tab.wait()
    assert tab.cards(1) == 3


def test_back_and_refresh_replay_nothing(visit):
    tab = visit("23", "T9", "T7", draws="22").start()
    tab.click("Hit")
    tab.page.reload()
    tab.page.go_back()
    tab.page.go_forward()
    assert tab.cards(1) == 3


def test_a_stale_second_tab_is_refused_over_the_current_table(visit):
    first = visit("23", "T9", "T7", draws="22").start()
    second = Tab(first.page.context)
    first.click("Hit")
    second.click("Stay")
    assert (second.state, second.cards(1)) == ("seat 1", 3)
    assert second.page.locator("[data-notice]").is_visible()


@pytest.mark.parametrize("script", [True, False])
def test_casino_options_show_only_for_a_casino_table(visit, script):
    tab = visit(*ROUND, java_script_enabled=script)
    tab.page.locator("summary").click()
    assert not tab.page.get_by_text("Blackjack pays").is_visible()
    tab.page.get_by_role("radio", name="Casino").check()
    tab.page.get_by_role("radio", name="6 to 5").check()
    tab.click("Start the game")
    assert "pays 6 to 5" in tab.page.locator(".house-rule").text_content()
    assert "312 cards left" in tab.page.locator(".shoe").text_content()


def test_tapping_chips_betting_and_splitting_on_a_phone(visit):
    tab = visit("88", "9T", draws="3K2", size=PHONE).start(rules="casino", seats=1)
    tab.button("Clear Ada's bet").click()
    for chip in ("+25", "+5", "+5"):
        tab.button(f"{chip} on Ada's bet").click()
    tab.page.get_by_label("Ada's Bet", exact=True).press("a")
    assert tab.page.input_value("#bet1") in ("a35", "35a")
    tab.page.fill("#bet1", "35")
    tab.press("Enter")
    places = [tab.centre_of(name) for name in ("Hit", "Stay", "Double", "Split")]
    tab.press("p")
    assert [tab.centre_of(name) for name in ("Hit", "Stay", "Double", "Split")] == places
    tab.press("d")
    tab.click("Stay")
    assert "first hand wins 70 chips" in tab.story
    assert "second hand loses 35 chips" in tab.story


def test_insurance_by_mouse_and_by_key(visit):
    tab = visit("T9", "T8", "AK").start(rules="casino")
    tab.click("Deal")
    tab.click("Insure")
    tab.wait()
    tab.press("n")
    assert "Ada breaks even. Bo loses 10." in tab.story
    assert "Ada's insurance pays 10 chips" in tab.page.locator("#results").inner_text()
    assert tab.page.locator('[data-chips="990.00"]').get_attribute("data-seat") == "2"


def test_a_rebuy_keeps_the_other_players_typed_bet(visit):
    tab = visit("T6", "T9", "T7", draws="K").start(rules="casino")
    tab.post("deal", bet1=500, bet2=10).post("double").post("stay")
    tab.page.fill("#bet2", "77")
    tab.click("Take 1,000 new chips for Ada")
    assert tab.page.input_value("#bet2") == "77"
