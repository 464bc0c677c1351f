import pytest
from axe_playwright_python.sync_playwright import Axe

from helpers.browser import DESKTOP, PHONE, SMALL_PHONE

sizes = pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
LONG_NAMES = {f"name{seat}": letter * 24 for seat, letter in enumerate("WM李مQ", start=1)}
BETS = {f"bet{seat}": 100 for seat in range(1, 6)}
AXE = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]}

SMALL_TARGETS = """() => [...document.querySelectorAll("button, summary, input, .button, nav a")]
    .map(e => e.type === "checkbox" ? e.parentElement : e)
    .filter(e => e.checkVisibility() && Math.min(e.offsetWidth, e.offsetHeight) < 44)
    .map(e => e.outerHTML.slice(0, 80))"""
COVERED_INDICES = """cards => cards.filter(card => {
    const box = card.querySelector(".index text").getBoundingClientRect();
    const top = document.elementFromPoint(box.right - 2, box.top + box.height * .7);
    return top.closest("[data-card]") !== card;
}).length"""


def every_state(visit, size, **names):
    """Brings a tab into each state that looks different, and yields it with a name for it."""
    tab = visit("T6", "A8", "T6", draws="K3", size=size)
    yield "set-up", tab
    tab.page.fill("#name1", "Dealer")
    tab.click("Start the game")
    tab.page.get_by_role("radio", name="Casino").check()
    yield "set-up with a mistake", tab
    yield "dealt", tab.start(**names)
    yield "bust", tab.post("hit")
    tab.post("coach", coach="before")
    for summary in tab.page.locator("summary").all():
        summary.click()
    yield "coached", tab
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
    for move in ["insure"] + ["decline"] * 4 + ["split"] * 3:
        tab.post(move)
    yield "four hands", tab
    tab.post("coach", coach="after")
    while tab.state != "over":
        tab.post("stay")
    yield "paid", tab
    tab.post("shuffle").post("deal", **BETS)
    while tab.state != "over":
        tab.post("stay" if tab.button("Stay").count() else "decline")
    tab.post("shuffle")
    for path in ("/rules", "/history", "/verify"):
        tab.page.goto(path)
        yield f"casino {path}", tab


@sizes
def test_no_state_has_an_axe_violation_a_small_target_or_a_console_error(visit, size):
    for state, tab in every_state(visit, size):
        violations = Axe().run(tab.page, options=AXE).response["violations"]
        found = [(v["id"], [node["html"][:90] for node in v["nodes"]]) for v in violations]
        assert (found, tab.page.evaluate(SMALL_TARGETS), tab.errors) == ([], [], []), state


def test_long_names_cause_no_sideways_scrolling_at_320_px(visit):
    for state, tab in every_state(visit, SMALL_PHONE, **LONG_NAMES):
        assert tab.page.evaluate("document.documentElement.scrollWidth") == 320, state


@sizes
@pytest.mark.parametrize("names", [{}, LONG_NAMES], ids=["short names", "long names"])
def test_a_classic_round_needs_no_scrolling(visit, size, names):
    tab = visit("T2", "T9", "23", draws="K2432", size=size).start(**names)
    for move in ("hit", "stay", None):
        assert tab.out_of_view("[data-hand], #status, .felt button") == []
        if move:
            tab.post(move)
    assert tab.state == "over"


@sizes
@pytest.mark.parametrize("coach", ["off", "before"])
@pytest.mark.parametrize("rules", ["classic", "casino"])
def test_with_five_seats_the_status_and_the_buttons_are_in_view(visit, size, rules, coach):
    tab = visit(*["T6"] * 5, "97", draws="K" * 5, size=size)
    tab.start(rules=rules, seats=5, decks=6, coach=coach, **LONG_NAMES)
    if rules == "casino":
        tab.post("deal", **BETS)
    for _ in range(5):
        assert tab.out_of_view("#status, [aria-current] button") == []
        tab.post("hit")
    assert tab.out_of_view("#status, .talk button") == []


@pytest.mark.parametrize("size", [SMALL_PHONE, PHONE, DESKTOP], ids=["320", "360", "1280"])
def test_hit_stays_put_while_a_hand_grows_to_eleven_readable_cards(visit, size):
    tab = visit("22", "T9", "T7", draws="224AAAAAA", size=size).start(decks=2)
    spot = tab.centre_of("Hit")
    for _ in range(9):
        assert tab.post("hit").centre_of("Hit") == spot
    assert tab.cards(1) == 11
    assert tab.page.locator('[data-seat="1"] [data-card]').evaluate_all(COVERED_INDICES) == 0


@pytest.mark.parametrize("rules", ["classic", "casino"])
def test_a_phone_on_its_side_needs_no_scrolling_to_move(visit, rules):
    tab = visit("T6", "T9", "T7", size={"width": 640, "height": 360}).start(rules=rules)
    if rules == "casino":
        tab.post("deal", **BETS)
    assert tab.out_of_view("[data-hand], #status, .felt button") == []


def test_four_hands_are_usable_on_a_phone(visit):
    tab = visit("88", "T9", "67", draws="8823", size=PHONE).start(rules="casino")
    for move in ("deal", "split", "split", "split", "hit"):
        tab.post(move, **BETS)
    assert tab.out_of_view("[data-hand], [aria-current] button") == []
    assert tab.page.locator('[data-seat="1"] [data-card]').evaluate_all(COVERED_INDICES) == 0
    while tab.state != "over":
        tab.post("stay")
    assert tab.out_of_view("#status, [data-hand] .cards") == []


def test_forced_colours_keep_the_suits_and_mark_the_turn(visit):
    page = visit("T6", "T9", "T7", forced_colors="active").start().page
    style = "(e, name) => getComputedStyle(e)[name]"
    assert page.locator('[data-card="TH"]').evaluate(style, "color") == "rgb(192, 31, 43)"
    assert page.locator("[aria-current]").evaluate(style, "outlineStyle") == "solid"


def test_a_first_visit_costs_under_80_kb_from_one_host(visit):
    page = visit("T6", "T9", "T7").page
    responses = []
    page.on("response", lambda response: responses.append(response))
    page.goto("/")
    with page.expect_navigation():
        page.get_by_role("button").click()
    assert all(response.url.startswith(page.url) for response in responses)
    # A file that the second page takes from the cache counts once.
    downloads = {(r.url, int(r.headers["content-length"])) for r in responses}
    assert 40_000 < sum(size for _, size in downloads) < 80_000
