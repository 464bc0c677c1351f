from helpers.browser import PHONE
from hotseat_blackjack.learning.first_lesson import MOMENTS

KEYS = {"hit": "h", "stay": "s", "double": "d", "split": "p", "decline": "n", None: "a"}


def test_it_is_played_to_its_end_by_keyboard_with_motion_on(visit):
    tab = visit(size=PHONE, reduced_motion="no-preference").go("/learn/first")
    for step, moment in enumerate(MOMENTS[:-1], start=1):
        tab.press(KEYS[moment.move]).wait()
        assert f"step={step}" in tab.page.url
        assert tab.page.evaluate("document.activeElement.id") == "status"
    tab.page.locator(".acts a").focus()
    with tab.page.expect_navigation():
        tab.page.keyboard.press("Enter")
    assert tab.read("[data-rule]", "true")
    assert tab.errors == []


def test_it_is_played_without_javascript(visit):
    tab = visit(size=PHONE, java_script_enabled=False, reduced_motion="reduce").go("/learn/first")
    for button in ("Hit", "Hit", "Next hand"):
        tab.click(button)
    assert "Not this time" in tab.click("Hit").story
    assert "step=4" in tab.click("Stay").page.url
