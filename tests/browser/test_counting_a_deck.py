"""The running count, dealt a card at a time."""

from helpers.browser import SMALL_PHONE

TAGS = dict.fromkeys("23456", 1) | dict.fromkeys("789", 0) | dict.fromkeys("TJQKA", -1)


def test_a_deck_is_dealt_at_the_chosen_pace_and_timed_without_its_stops(visit):
    tab = visit(size=SMALL_PHONE).go("/practice/count")
    deck = tab.read("[data-card]", "element.dataset.card")

    def in_sight():
        found = tab.read("[data-card]", "element.checkVisibility() && element.dataset.card")
        return list(filter(None, found))

    def count(first):
        return sum(TAGS[card[0]] for card in deck[first : first + 12])

    assert in_sight() == []
    tab.page.select_option("#pace", label="60 a minute")
    tab.press("a").wait(2000)
    assert in_sight() == [deck[2]]
    tab.press("a").wait(60000)
    assert in_sight() == []
    tab.press("a")
    assert in_sight() == [deck[2]]

    tab.wait(10000).press("5").press("Enter")  # too soon to be an answer
    assert in_sight() == []
    tab.page.fill("#count1", str(count(0)))
    for first in (12, 24, 36):
        tab.wait().page.tap("#check")
        assert in_sight() == [deck[first]]
        tab.wait(12000)
        for _ in range(abs(count(first))):
            tab.page.tap(f".showing [data-by='{1 if count(first) > 0 else -1}']")
    tab.click("Check")

    assert "Right at every stop" in tab.story
    assert "48 cards in 48.0 seconds" in tab.story
    tab.leave_by("Next deck")
    assert tab.read("#pace", "element.value") == ["1000"]
    assert tab.faults() == []
