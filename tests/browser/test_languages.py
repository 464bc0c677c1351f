"""What only a browser shows of a language: long words, right to left, keys, and changing it."""

import pytest

from helpers.browser import SMALL_PHONE
from helpers.scale import scaled

LABELS = "button, .button, summary, nav a, .choice label, .stamp, .stage, .out, .dealer h2, th"
_MISFITS = r"""labels => [...document.querySelectorAll(labels)].flatMap(label => {
    const texts = document.createTreeWalker(label, NodeFilter.SHOW_TEXT), misfits = [];
    const box = label.getBoundingClientRect(), range = new Range();
    const frame = label.closest(".hand, .scrolls table")?.getBoundingClientRect()
        ?? {left: 0, right: innerWidth};
    while (texts.nextNode()) {
        const text = texts.currentNode, holder = text.parentElement;
        const isUnseen = !holder.checkVisibility() || getComputedStyle(holder).clipPath !== "none";
        if (isUnseen || holder.closest(".unseen, bdi")) continue;
        for (const word of text.data.matchAll(/[^\s\u00ad-]+/g)) {
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            const {left, right} = range.getBoundingClientRect();
            const isBroken = new Set([...range.getClientRects()].map(part => part.top)).size > 1;
            const isOut = left < Math.max(box.left, frame.left) - 1
                || right > Math.min(box.right, frame.right) + 1;
            if (isBroken || isOut) misfits.push(word[0]);
        }
    }
    return misfits;
})"""
_LEFT = "element.getBoundingClientRect().left"
_SIGN_IS_ON_THE_LEFT = """{
    const text = element.firstChild, range = new Range();
    const leftOf = pattern => {
        range.setStart(text, text.data.search(pattern));
        range.setEnd(text, text.data.search(pattern) + 1);
        return range.getBoundingClientRect().left;
    };
    return leftOf(/[+−]/) < leftOf(/[0-9]/);
}"""


def misfits(tab):
    """The labels' words that are broken in two, or stick out."""
    return tab.page.evaluate(_MISFITS, LABELS)


def runs_rightwards(tab, selector):
    lefts = tab.read(selector, _LEFT)
    assert len(set(lefts)) > 1
    return lefts == sorted(lefts)


def change_language(tab, language):
    for selector in ("#menu > summary", "#menu a:has(.language)"):
        tab.page.click(selector)
    with tab.page.expect_navigation(url=lambda url: "/language" not in url):
        tab.page.click(f"button[value={language}]")
    assert tab.wait().read("html", "element.lang") == [language]


def test_german_fits_a_small_phone(visit):
    tab = visit("88", "T9", "T6", draws="K", size=SMALL_PHONE, locale="de").go("/")
    tab.page.check("[value=casino]")
    tab.page.click("main summary")
    assert misfits(tab) == []
    tab.start(rules="casino", coach="before")
    assert misfits(tab) + tab.out_of_view(".acts button:not(.unseen)") == []
    tab.post("deal", bet1=10, bet2=10)
    assert misfits(tab) + tab.out_of_view(".acts button") == []
    assert misfits(tab.open_menu()) == []
    for path in scaled(["/practice"], ["/practice", "/practice/count", "/strategy"]):
        assert misfits(tab.go(path)) == [], path


def test_arabic_is_mirrored_but_cards_signs_and_charts_are_not(visit):
    tab = visit("T6", "T9", "T7", size=SMALL_PHONE, locale="ar").start(rules="casino")
    tab.post("deal", bet1=10, bet2=25)
    assert not runs_rightwards(tab, ".seat")
    assert not runs_rightwards(tab, ".move:is(.hit, .stay)")
    assert runs_rightwards(tab, "[data-seat='1'] .card")
    assert runs_rightwards(tab, ".dealer .card")
    assert tab.read(".house-rule", "getComputedStyle(element).letterSpacing") == ["normal"]
    tab.post("stay stay")
    assert tab.read(".result, .score small", _SIGN_IS_ON_THE_LEFT) == [True] * 4
    assert tab.faults() == []
    assert runs_rightwards(tab.go("/history"), ".record li:first-child .small-card")
    assert runs_rightwards(tab, ".plot > *")
    assert runs_rightwards(tab.go("/strategy"), ".strategy tbody:first-of-type [scope=col]")


@pytest.mark.parametrize(("language", "key"), [("ar", "\N{ARABIC LETTER ALEF}"), ("zh", "Process")])
def test_a_key_works_by_its_place_on_another_keyboard(visit, language, key):
    tab = visit("23", "T9", "T7", draws="4", locale=language, has_touch=False).start()
    assert tab.read("button.hit kbd", "element.checkVisibility() && element.textContent") == ["H"]
    tab.page.dispatch_event("body", "keydown", {"key": key, "code": "KeyH"})
    assert tab.answered().cards(1) == 3


def test_a_count_in_arabic_digits_can_be_stepped(visit):
    tab = visit(locale="ar").go("/practice/count")
    tab.page.select_option("#pace", "untimed")
    tab.page.fill(".stepper input", "\u2066-٣\u2069")
    tab.page.click("[data-by='1']")
    assert tab.page.input_value(".stepper input") == "−2"


def test_changing_language_loses_nothing_typed(visit, browse):
    tab = visit("T6", "T9", "T7").go("/")
    tab.page.fill("#name1", "Zoë")
    tab.page.fill("#name2", "Zoë")
    tab.click("Start the game")
    assert tab.page.is_visible(".problems")
    change_language(tab, "de")
    assert tab.read("#name1, #name2", "element.value") == ["Zoë", "Zoë"]

    tab.start(rules="casino").page.fill("#bet2", "35")
    change_language(tab, "ar")
    assert tab.page.input_value("#bet2") == "35"

    tab.go("/players").page.fill("#name2", "Bob")
    change_language(tab, "fr")
    assert tab.page.input_value("#name2") == "Bob"

    with tab.go("/invite").page.expect_navigation():
        tab.page.click("main form .primary")
    [code] = tab.read("[data-code]", "element.dataset.code")
    guest = browse(tab.page.url).go(f"/at/{code}")
    guest.page.fill("#name", "Cy")
    change_language(guest, "es")
    assert guest.page.input_value("#name") == "Cy"
