from contextlib import nullcontext

import pytest

from helpers.browser import DESKTOP, PHONE, Tab
from helpers.scale import scaled

ROUND = ("T6", "T9", "T7")


@pytest.mark.parametrize("script", [True, False])
def test_a_whole_round_by_mouse(visit, script):
    tab = visit(*ROUND, draws="K", java_script_enabled=script, has_touch=False).go("/")
    tab.page.get_by_label("Name at seat 2").fill("Bo")
    tab.leave_by("Start the game")
    for button in ("Hit", "Stay"):
        tab.click(button)
    assert tab.story.endswith("Bo wins: 19 is closest to 21.")
    assert tab.wait().page.locator("kbd").first.is_visible() == script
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
    for _ in range(2):
        tab.page.keyboard.down("h")
        tab.answered().wait()
    assert (tab.state, tab.cards(1), tab.errors) == ("seat 1", 3, [])


def test_keys_can_be_switched_off_for_good(visit):
    tab = visit(*ROUND, has_touch=False).start()
    tab.open_menu().page.get_by_label("Keyboard shortcuts").uncheck()
    tab.go("/").press("s")
    assert tab.state == "seat 1"
    assert not tab.page.locator("kbd").first.is_visible()


@pytest.mark.parametrize(("seats", "script"), [(3, False), (2, True)])
def test_a_slow_double_click_neither_spends_a_turn_nor_skips_the_result(visit, seats, script):
    tab = visit(*["T9"] * seats, "T7", java_script_enabled=script)
    for size in (PHONE, DESKTOP):
        tab.page.set_viewport_size(size)
        tab.start(seats=seats)
        for expected in [*(f"seat {seat}" for seat in range(2, seats + 1)), "over"]:
            spot = tab.centre_of("Stay")
            tab.click("Stay").wait(400)
            tab.page.mouse.click(*spot)
            tab.answered().wait()
            assert tab.state == expected, size


def test_a_second_key_press_does_not_spend_the_next_turn(visit):
    tab = visit(*ROUND, draws="K")
    for key, then in ("ss", "hh", "hs"):
        tab.start().press(key).wait(400).press(then).wait()
        assert (tab.state, tab.cards(2)) == ("seat 2", 2), (key, then)


def test_a_quick_double_click_on_hit_deals_one_card(visit):
    tab = visit("23", "T9", "T7", draws="22").start()
    tab.page.mouse.dblclick(*tab.centre_of("Hit"), delay=70)
    tab.answered()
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
    second = Tab(first.page.context).go("/")
    first.click("Hit")
    second.click("Stay")
    assert (second.state, second.cards(1)) == ("seat 1", 3)
    assert second.page.locator("[data-notice]").is_visible()


@pytest.mark.parametrize("script", [True, False])
def test_casino_options_show_only_for_a_casino_table(visit, script):
    tab = visit(*ROUND, java_script_enabled=script).go("/")
    tab.page.locator("main summary").click()
    assert not tab.page.get_by_text("Blackjack pays").is_visible()
    tab.page.get_by_role("radio", name="Casino").check()
    tab.page.get_by_role("radio", name="6 to 5").check()
    tab.leave_by("Start the game")
    assert "pays 6 to 5" in tab.page.locator(".house-rule").text_content()
    assert tab.go("/new").page.get_by_text("Blackjack pays").is_visible()
    tab.go("/")
    assert "312 cards are left" in tab.page.locator(".shoe").text_content()


def test_tapping_chips_betting_and_splitting_on_a_phone(visit):
    tab = visit("88", "9T", draws="3K2", size=PHONE).start(rules="casino", seats=1)
    tab.button("Clear the bet").click()
    for chip in ("+25", "+5", "+5"):
        tab.button(chip).click()
    tab.page.focus("#bet1")
    tab.press("Enter")
    places = [tab.centre_of(name) for name in ("Hit", "Stay", "Double", "Split")]
    tab.wait().press("p")
    assert [tab.centre_of(name) for name in ("Hit", "Stay", "Double", "Split")] == places
    tab.wait().press("d").click("Stay")
    assert tab.page.locator(".result").all_inner_texts() == ["+70", "−35", "+35"]


def test_insurance_by_mouse_and_by_key(visit):
    tab = visit("T9", "T8", "AK").start(rules="casino")
    tab.click("Deal")
    tab.click("Insure")
    tab.wait()
    tab.press("n")
    assert tab.page.locator(".result").all_inner_texts() == ["±0", "−10"]
    assert tab.page.locator('[data-chips="990.00"]').get_attribute("data-seat") == "2"


@pytest.mark.parametrize("script", [True, False])
def test_typed_bets_and_sitting_out_outlast_every_other_button(visit, script):
    tab = visit("T6", "T9", "T8", "T7", draws="K", java_script_enabled=script)
    tab.start("deal double stay stay", rules="casino", seats=3, bet1=500, bet2=500, bet3=10)
    tab.page.fill("#bet2", "")
    tab.page.fill("#bet3", "77")
    if script:
        tab.go("/rules").go("/").page.reload()
    for button in ("Verdict after", "Shuffle now", "Take 1,000 new chips"):
        if not button.startswith("Take"):
            tab.open_menu()
        tab.leave_by(button).go("/") if button == "Shuffle now" else tab.click(button)
        assert [tab.page.input_value(f"#bet{seat}") for seat in (2, 3)] == ["", "77"]
    with tab.page.expect_navigation() if not script else nullcontext():
        tab.wait().page.press("#bet3", "Enter")
    assert (tab.answered().cards(2), tab.cards(3) >= 2) == (0, True)


def test_the_tray_changes_the_chosen_bet_and_the_button_offers_only_what_is_allowed(visit):
    tab = visit(*ROUND).start(rules="casino")
    tab.page.get_by_text("Bo", exact=True).last.tap()
    for typed, chip, bet, offered in [
        ("٢٠", "+5", "25", "35"),
        ("25", "Halve the bet", "13", "23"),
        ("300", "Double the bet", "500", "510"),
        ("7", "Max", "500", "510"),
        ("ten", "+5", "ten", ""),
        ("600", "+5", "600", ""),
        ("", "Double the bet", "", "10"),
    ]:
        tab.page.locator("#bet2").evaluate("(field, typed) => field.value = typed", typed)
        tab.button(chip).tap()
        assert tab.read("[data-player]", "element.value") == ["10", bet]
        assert tab.read("#staked", "element.textContent") == [offered]


def test_sounds_are_off_until_switched_on_and_then_remembered(visit):
    tab = visit("23", "T9", "T7", draws="222").start()
    tab.page.add_init_script("""
        window.sounds = 0;
        const start = AudioBufferSourceNode.prototype.start;
        AudioBufferSourceNode.prototype.start = function (at) { sounds++; start.call(this, at); };
    """)
    assert tab.go("/").click("Hit").page.evaluate("sounds") == 0
    tab.button("Sounds").click()
    tab.page.add_init_script("""
        window.AudioContext = class extends AudioContext {
            constructor() { super(); window.context = this; }
        };
    """)
    assert tab.go("/").click("Hit").page.evaluate("sounds") == 1
    tab.page.evaluate("context.close()")
    assert tab.click("Hit").page.evaluate("[sounds, context.state != 'closed']") == [2, True]
    assert (tab.button("Sounds").get_attribute("aria-pressed"), tab.errors) == ("true", [])


def test_practice_goes_by_the_tables_keys_in_place(visit):
    tab = visit(*ROUND, size=PHONE).go("/practice?topic=soft")
    tab.press("h").press("h").wait().press("s")
    assert tab.page.input_value("[name=turn]") == "2"
    assert (tab.out_of_view("#status, .acts button"), tab.errors) == ([], [])


@pytest.mark.parametrize("language", scaled(["de"], ["en", "es", "fr", "de", "zh-Hans", "ar"]))
def test_the_sum_of_the_bets_is_written_as_the_server_writes_chips(visit, language):
    tab = visit("23", "T9", "T7", locale=language).start(rules="casino")
    for field in ("#bet1", "#bet2"):
        tab.page.fill(field, "500")
    assert tab.read("html", "element.lang") == [language]
    [thousand] = tab.read("#staked", "element.textContent")
    assert thousand == tab.read("[data-figure]", "element.dataset.figure")[0]
