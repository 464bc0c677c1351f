import re

import pytest

from helpers.browser import DESKTOP, HOME_NETWORK, PHONE, SMALL_PHONE
from helpers.scale import scaled
from hotseat_blackjack.learning.first_lesson import MOMENTS

LONG_NAMES = {f"name{seat}": letter * 24 for seat, letter in enumerate("WM李مQ", start=1)}
BETS = {f"bet{seat}": 100 for seat in range(1, 6)}
SCREENS = scaled(
    [(320, 568), (844, 390)],
    [(320, 568), (360, 640), (375, 553), (667, 320), (844, 390), (1280, 720), (1920, 1080)],
)
MAIN_STATES = {"set-up with a mistake", "menu", "wrong bet", "four hands", "finale"}
MAIN_STATES |= {
    "casino /rules",
    "course",
    "lesson",
    "first lesson",
    "end of the first lesson",
    "missed hand",
}
"""Checking accessibility is slow, so by default the other states are only checked for width."""

COVERED_INDICES = """cards => cards.filter(card => {
    card.scrollIntoView({block: "nearest"});
    // The right edge of the widest index, on a face 100 wide. A small card's is twice the size.
    const box = card.getBoundingClientRect(), unit = box.width / (card.offsetWidth < 46 ? 50 : 100);
    const top = document.elementFromPoint(box.left + 24 * unit - 2, box.top + 23 * unit);
    return top.closest("[data-card]") !== card;
}).length"""

WORDS_IN_SIGHT = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), words = [];
    while (texts.nextNode()) {
        const holder = texts.currentNode.parentElement;
        const clipped = element => element
            && (getComputedStyle(element).clipPath !== "none" || clipped(element.parentElement));
        if (!holder.checkVisibility({visibilityProperty: true}) || clipped(holder)) continue;
        words.push(...texts.currentNode.data.match(/\\S*[\\p{L}\\d]\\S*/gu) ?? []);
    }
    return words;
}"""
OUTSIDE_THEIR_HAND = """() => [...document.querySelectorAll(".seat :is([data-card], .tally > *)")]
    .filter(element => element.checkVisibility() && !element.matches(".unseen"))
    .filter(element => {
        const [own, hand] = [element, element.closest(".hand")].map(e => e.getBoundingClientRect());
        return own.left < hand.left - 1 || own.right > hand.right + 1
            || own.top < hand.top - 1 || own.bottom > hand.bottom + 1;
    }).map(element => element.outerHTML.slice(0, 80))"""


def on_every_screen(tab):
    scrolls = """({scrollHeight, scrollWidth} = document.documentElement) =>
        scrollHeight > innerHeight || scrollWidth > innerWidth"""
    for width, height in SCREENS:
        tab.page.set_viewport_size({"width": width, "height": height})
        assert not tab.page.evaluate(f"({scrolls})()")
        yield width, height


def miss_a_hand(tab):
    tab.go("/practice").page.evaluate("document.querySelector('[name=cards]').value = 'TS 3H 6D'")
    assert tab.click("Hit").read(".coach-says.wrong", "true")
    return tab.wait()


def every_state(visit, size, **names):
    """Brings a tab into each state that looks different, and yields it with a name for it."""
    tab = visit("T6", "A8", "T6", draws="K3", size=size).go("/")
    yield "set-up", tab
    tab.page.fill("#name1", "Dealer")
    tab.click("Start the game")
    tab.page.get_by_role("radio", name="Casino").check()
    yield "set-up with a mistake", tab
    yield "dealt", tab.start(**names)
    yield "bust", tab.post("hit")
    tab.post("coach", coach="before")
    tab.page.locator("#story summary").click()
    yield "coached", tab
    tab.open_menu().page.locator("#own-coaches summary").click()
    yield "menu", tab
    yield "tie", tab.post("stay")
    for path in ("/?notice=stale", "/new", "/rules", "/history", "/verify", "/nowhere"):
        tab.page.goto(path)
        yield path, tab

    tab = visit("88", "AK", "T9", "T6", "65", "A6", draws="8832K", size=size)
    yield "bets", tab.start(rules="casino", seats=5, coach="before", **names)
    tab.page.fill("#bet1", "ten")
    tab.click("Deal")
    yield "wrong bet", tab
    yield "insurance", tab.post("deal", **BETS)
    tab.post("insure " + "decline " * 4 + "split " * 3)
    yield "four hands", tab
    tab.post("coach " + "stay " * 7, coach="after")
    yield "paid", tab
    tab.post("shuffle deal", **BETS)
    while tab.state != "over":
        tab.post("stay" if tab.read("button.stay", "true") else "decline")
    tab.post("shuffle")
    for path in ("/rules", "/history", "/verify"):
        tab.page.goto(path)
        yield f"casino {path}", tab
    yield "strategy", tab.go("/strategy")
    yield "course", tab.go("/learn")
    yield "lesson", tab.go("/learn/hard")
    yield "first lesson", tab.go("/learn/first?step=3")
    yield "end of the first lesson", tab.go(f"/learn/first?step={len(MOMENTS) - 1}")
    yield "practice", tab.go("/practice")
    yield "missed hand", miss_a_hand(tab)
    yield "after leaving", tab.post("leave", seat=2)
    yield "players", tab.go("/players")
    yield "match point", tab.start(match=1, coach="after", seats=5, decks=2, **names)
    tab.post("new", match=1, rules="casino", seats=5, coach="after", **names)
    yield "finale", tab.post("deal " + "decline " * 5 + "stay " * 4, **BETS)
    yield "games", tab.go("/games")


@pytest.mark.parametrize("names", scaled([{}], [{}, LONG_NAMES]), ids=len)
def test_every_state_is_sound_on_every_screen(visit, names):
    for state, tab in every_state(visit, PHONE, **names):
        if names and not re.search("|".join(names.values()), tab.page.content()):
            continue  # It is the same page as with short names.
        for size in scaled([PHONE] if state in MAIN_STATES else [], [PHONE, DESKTOP]):
            tab.page.set_viewport_size(size)
            assert tab.faults() == [], state
        tab.page.set_viewport_size(SMALL_PHONE)
        assert tab.page.evaluate("document.documentElement.scrollWidth") == 320, state


@pytest.mark.parametrize(
    ("rules", "moves", "most"),
    [("classic", ["hit", "stay"], 30), ("casino", ["deal hit", "stay"], 40)],
)
def test_a_phone_shows_few_words(visit, rules, moves, most):
    tab = visit("T6", "A8", "T2", draws="K24", size={"width": 390, "height": 664})
    tab.post("new", rules=rules)
    for move in moves:
        words = tab.post(move, **BETS).page.evaluate(WORDS_IN_SIGHT)
        assert 10 < len(words) <= most, words


@pytest.mark.parametrize("seats", scaled([5], range(1, 6)))
@pytest.mark.parametrize(
    ("rules", "moves"),
    [("classic", ["hit", "stay"]), ("casino", ["split split split hit", "stay " * 4])],
)
def test_what_is_pressed_next_is_in_view_with_the_hand(visit, rules, moves, seats):
    draws = "882222255" if rules == "casino" else "23"
    tab = visit(*["T6"] * (seats - 1), "88", "97", draws="K" * (seats - 1) + draws)
    table = {"rules": rules, "seats": seats, "decks": 6, "coach": "before"} | LONG_NAMES
    opening = ("deal " if rules == "casino" else "") + "hit " * (seats - 1)
    wanted = ".acts :is(button, input), .headline, .coach-says, .active .card"
    tab.start(opening, **table, **BETS)
    for move in ["", *moves]:
        if move:
            tab.post(move, **BETS)
        for screen in on_every_screen(tab):
            tab.page.evaluate("dispatchEvent(new Event('resize'))")
            assert tab.out_of_view(wanted) == [], (move, screen)
    assert tab.state == "over"


@pytest.mark.parametrize("seats", scaled([5], [2, 5]))
def test_a_rematch_and_the_champion_are_in_view(visit, seats):
    tab = visit(*["T9"] * seats, "T7")
    tab.start("deal " + "stay " * seats, rules="casino", seats=seats, match=1, **BETS)
    for screen in on_every_screen(tab):
        assert tab.out_of_view(".acts button, .headline") == [], screen
    assert tab.read(".headline", "element.innerText") == [tab.page.inner_text("#champion").strip()]


def test_a_lessons_words_and_buttons_are_in_view_with_its_cards(visit):
    tab, wanted = visit(), ".acts :is(button, a), #status .headline, .coach-says, .card"
    for step in (3, len(MOMENTS) - 1):
        for screen in on_every_screen(tab.go(f"/learn/first?step={step}")):
            assert tab.out_of_view(wanted) == [], (step, screen)
    for screen in on_every_screen(miss_a_hand(tab)):
        assert tab.out_of_view(wanted) == [], screen


def test_split_hands_keep_to_their_own_places(visit):
    tab = visit("88", "T9", "6T", draws="883T25223").start(rules="casino")
    for moves in ("deal split split split double", "double stay stay stay"):
        tab.post(moves, bet1=100, bet2=40)
        for screen in on_every_screen(tab):
            assert tab.page.evaluate(OUTSIDE_THEIR_HAND) == [], (moves, screen)
            cards = tab.page.locator('[data-seat="1"] [data-card]')
            assert cards.evaluate_all(COVERED_INDICES) == 0, (moves, screen)
    assert tab.read('[data-seat="1"] .result', "element.innerText")[::4] == ["+200", "−200"]


def test_like_names_and_the_net_can_be_read_on_a_small_phone(visit):
    tab = visit(*["T9"] * 5, "T7", size=PHONE)
    tab.start(rules="casino", seats=5, name2="Alexandra", name3="Alexander")
    is_whole = """element.scrollHeight <= element.clientHeight + 2
        && element.scrollWidth <= element.clientWidth"""
    for moves in ("deal", "stay " * 5):
        assert all(tab.post(moves, **BETS).read(".plate h2, .bettor", is_whole))
    assert tab.out_of_view(".plate small") == []


def test_long_names_keep_their_beginning_and_stay_whole_in_the_history(visit):
    tab = visit("AK", "T9", "T7", size=PHONE).start(name1="Christopher", name2="אב " * 8)
    assert tab.page.locator('[data-seat="2"] h2').evaluate("e => e.firstChild.matches(':dir(rtl)')")
    lines = "all => all.map(e => e.getClientRects().length)"
    tab.go("/history")
    assert set(tab.page.locator("bdi", has_text="Christopher").evaluate_all(lines)) == {1}
    assert tab.page.locator(".who").first.evaluate("e => e.scrollWidth <= e.clientWidth")


def test_hit_stays_put_while_a_hand_grows_to_eleven_readable_cards(visit):
    tab = visit("22", "T9", "T7", draws="224AAAAAA")
    for size in scaled([SMALL_PHONE], [SMALL_PHONE, PHONE, DESKTOP]):
        tab.page.set_viewport_size(size)
        spot = tab.start(decks=2).centre_of("Hit")
        for _ in range(9):
            assert tab.tap(spot).wait().centre_of("Hit") == spot, size
        assert tab.cards(1) == 11
        cards = tab.page.locator('[data-seat="1"] [data-card]')
        assert cards.evaluate_all(COVERED_INDICES) == 0, size


def test_forced_colours_keep_the_suits_and_mark_the_turn(visit):
    page = visit("T6", "T9", "T7", forced_colors="active").start().page
    style = "(e, name) => getComputedStyle(e)[name]"
    assert page.locator('[data-card="TH"]').evaluate(style, "color") == "rgb(192, 31, 43)"
    assert page.locator("[aria-current]").evaluate(style, "outlineStyle") == "solid"


@pytest.mark.parametrize("language", ["en", "ar"])
def test_a_first_visit_costs_at_most_40_kb_from_one_host(serve, browse, language):
    # Over plain HTTP to any host but localhost, a browser accepts only gzip and deflate.
    url = f"http://{HOME_NETWORK}:{serve('T6', 'T9', 'T7').port}"
    page = browse(url, locale=language).page
    responses = []
    page.on("response", lambda response: responses.append(response))
    page.goto("/")
    with page.expect_navigation():
        page.click(".setup .large")
    assert all(response.url.startswith(page.url) for response in responses)
    # A file that the second page takes from the cache counts once.
    downloads = {(r.url, int(r.headers["content-length"])) for r in responses}
    assert 20_000 < sum(size for _, size in downloads) <= 40_000
