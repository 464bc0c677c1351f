import pytest

from helpers.scale import scaled

LONGEST_RULES = "decks=8&soft17=hit&hole_card=no&double=9-11&double_after_split=no&payout=6:5"
MOST_MARKS = "decks=8&soft17=hit"
# The usual rules' chart is worked out anyway, and each other one takes seconds.
PATHS = scaled(
    ["/strategy", "/counting"],
    [f"/strategy?{MOST_MARKS}", f"/strategy?{LONGEST_RULES}", f"/counting?{LONGEST_RULES}"],
)


@pytest.mark.parametrize("path", PATHS)
def test_it_is_sound_and_prints_on_one_sheet(visit, path):
    tab = visit("T6", "T7").go(path)
    page = tab.page
    page.set_viewport_size({"width": 320, "height": 568})
    assert tab.faults() == []
    assert page.evaluate("document.documentElement.scrollWidth") == 320

    page.evaluate("() => { window.print = () => { window.printed = true; }; }")
    page.get_by_role("button", name="Print").click()
    assert page.evaluate("window.printed")
    margin = dict.fromkeys(("top", "right", "bottom", "left"), "20mm")
    for paper in scaled(["Letter"], ["A4", "Letter"]):
        assert page.pdf(format=paper, margin=margin).count(b"/Type /Page\n") == 1


def test_a_game_that_cannot_start_says_why_and_keeps_its_rules(visit):
    tab = visit().start(seats=3).go("/strategy?decks=1&payout=6:5")
    tab.leave_by("Start a game with these rules")
    assert "one-deck casino table" in tab.page.inner_text("[role=alert]")
    sent = tab.page.evaluate(
        "Object.fromEntries(new FormData(document.querySelector('main form')))"
    )
    kept = {"rules": "casino", "decks": "1", "payout": "6:5", "seats": "3", "name1": "Ada"}
    assert {name: sent[name] for name in kept} == kept
