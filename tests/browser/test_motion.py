import pytest

from helpers.browser import PHONE
from helpers.scale import scaled

FREEZE_AT = "at => document.getAnimations().forEach(a => { a.pause(); a.currentTime = at; })"


def card_times(tab):
    """When each moving card starts, in the order of the page."""
    delays = tab.page.locator("[data-card]").evaluate_all(
        "cards => cards.map(card => card.getAnimations()[0]?.effect.getTiming().delay ?? null)"
    )
    return [delay and round(delay) for delay in delays]


def visible(tab, selector):
    return tab.page.locator(selector).evaluate_all(
        "all => all.filter(e => e.checkVisibility({opacityProperty: true})).length"
    )


def test_the_deal_goes_round_and_afterwards_only_new_cards_move(visit):
    tab = visit("23", "T9", "T7", draws="4")
    tab.hold_animations()
    tab.start()
    assert card_times(tab) == [400, 1000, 0, 600, 200, 800]
    tab.click("Hit")
    assert card_times(tab) == [None, None, None, None, 0, None, None]
    tab.page.reload()
    assert card_times(tab) == [None] * 7


def test_nothing_gives_the_ending_away_before_the_last_card_lands(visit):
    tab = visit("T9", "T8", "22", draws="2A3AAT5")
    tab.hold_animations()
    tab.start().post("stay").post("stay")
    telling = (
        ".headline, .stamp:not(.unseen), .dealer .total, .score > span, .telling > :last-child"
    )
    telling += ", .acts button"
    last_card = max(filter(None, card_times(tab)))
    tab.page.evaluate(FREEZE_AT, last_card + 290)
    assert visible(tab, telling) == 0
    earlier = "e => ['content', 'visibility'].map(p => getComputedStyle(e, '::before')[p])"
    assert tab.page.locator(".score").first.evaluate(earlier) == ['"★0"', "visible"]
    tab.page.evaluate(FREEZE_AT, 3000)
    assert visible(tab, telling) == tab.page.locator(telling).count()


def test_with_reduced_motion_everything_is_there_at_once(visit):
    tab = visit("AK", "T9", "T7", reduced_motion="reduce")
    tab.hold_animations()
    assert tab.start().page.evaluate("document.getAnimations().length") == 0


@pytest.mark.parametrize("key", scaled(["a"], ["a", "x"]))
def test_any_key_hurries_the_dealer_but_does_not_skip_the_result(visit, key):
    tab = visit("T9", "22", draws="2A3AAT5")
    tab.hold_animations()
    tab.start(seats=1).press("s").wait(600)
    assert visible(tab, ".headline") == 0
    assert (tab.press(key).state, visible(tab, ".headline")) == ("over", 1)
    assert tab.wait(600).press("a").state == "over"
    assert tab.wait(100).press("a").story.startswith("Round 2")


def test_cards_come_from_the_shoe_and_never_widen_the_page(visit):
    tab = visit("23", "T9", "T7", size=PHONE)
    tab.hold_animations()
    tab.start().page.evaluate(FREEZE_AT, 200)
    card, shoe = (tab.page.locator(s).first.bounding_box() for s in ('.card[data-at="2"]', ".shoe"))
    assert abs(card["x"] + card["width"] / 2 - shoe["x"] - shoe["width"] / 2) < 2
    assert tab.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_stakes_slide_to_the_dealer_and_winnings_from_it(visit):
    tab = visit("AK", "T6", "T7")
    tab.hold_animations()
    tab.start(rules="casino").post("deal stay", bet1=500, bet2=30)
    piles = "s => [s.getAnimations()[0].animationName, ...[...s.children].map(p => p.className)]"
    assert tab.page.locator(".stack.won").evaluate(piles) == [
        "pay",
        "chip-500",
        "chip-100",
        "chip-25",
    ]
    assert tab.page.locator(".lost").evaluate(piles) == ["collect", "chip-25", "chip-5"]


def test_every_stake_stays_until_the_dealers_last_card_lands(visit):
    tab = visit("TT", "T6", "T2", draws="23", size=PHONE)
    tab.hold_animations()
    tab.start(rules="casino").post("deal stay", bet1=500, bet2=30).post("stay")
    piles = """[...element.querySelectorAll(".stack")]
        .filter(e => e.checkVisibility({opacityProperty: true, visibilityProperty: true}))
        .map(e => e.parentElement.dataset.figure)"""
    tab.page.evaluate(FREEZE_AT, max(filter(None, card_times(tab))) + 290)
    assert tab.read(".seat", piles) == [["500"], ["30"]]
