import pytest
from axe_playwright_python.sync_playwright import Axe

from helpers.browser import DESKTOP, PHONE, SMALL_PHONE

sizes = pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
LONG_NAMES = {f"name{seat}": letter * 24 for seat, letter in enumerate("WM李مQ", start=1)}
BETS = {f"bet{seat}": 100 for seat in range(1, 6)}
SCREENS = [(360, 640), (390, 664), (740, 340), (844, 390), (1280, 720)]

VIOLATIONS = """async () => {
    const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
    const {violations} = await axe.run({runOnly, resultTypes: ["violations"], preload: false});
    return violations.map(v => [v.id, v.nodes.map(node => node.html.slice(0, 90))]);
}"""
SMALL_TEXT = """() => [...document.querySelectorAll("body *")]
    .filter(e => [...e.childNodes].some(n => n.nodeType === Node.TEXT_NODE && n.data.trim()))
    .filter(e => e.checkVisibility() && parseFloat(getComputedStyle(e).fontSize) < 12)
    .map(e => e.outerHTML.slice(0, 80))"""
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
    tab = visit("T6", "A8", "T6", draws="K3", size=size).go("/")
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
    tab.post("insure " + "decline " * 4 + "split " * 3)
    yield "four hands", tab
    tab.post("coach", coach="after")
    tab.post("stay " * 7)
    yield "paid", tab
    tab.post("shuffle").post("deal", **BETS)
    while tab.state != "over":
        tab.post("stay" if tab.read(".stay", "true") else "decline")
    tab.post("shuffle")
    for path in ("/rules", "/history", "/verify"):
        tab.page.goto(path)
        yield f"casino {path}", tab
    yield "strategy", tab.go("/strategy")
    yield "practice", tab.go("/practice").press("h")
    yield "after leaving", tab.post("leave", seat=2)
    yield "players", tab.go("/players")
    yield "match point", tab.start(match=1, coach="after", seats=5, decks=2, **names)
    tab.post("new", match=1, rules="casino", seats=5, coach="after", **names)
    yield "finale", tab.post("deal " + "decline " * 5 + "stay " * 4, **BETS)
    yield "games", tab.go("/games")


@pytest.mark.parametrize("names", [{}, LONG_NAMES], ids=["short names", "long names"])
def test_every_state_is_sound_on_every_screen(visit, names):
    for state, tab in every_state(visit, PHONE, **names):
        tab.page.clock.resume()  # axe waits on timers
        if not tab.page.evaluate("'axe' in window"):
            tab.page.evaluate(Axe().axe_script)
        for size in (PHONE, DESKTOP):
            tab.page.set_viewport_size(size)
            assert (tab.page.evaluate(VIOLATIONS), tab.errors) == ([], []), state
            assert tab.page.evaluate(SMALL_TARGETS) + tab.page.evaluate(SMALL_TEXT) == [], state
        tab.page.set_viewport_size(SMALL_PHONE)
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


@pytest.mark.parametrize("seats", range(1, 6))
@pytest.mark.parametrize(
    ("rules", "moves"), [("classic", ["hit"]), ("casino", ["split", "split split hit"])]
)
def test_the_dealer_the_acting_hand_and_its_buttons_are_always_in_view(visit, rules, moves, seats):
    draws = "8822222" if rules == "casino" else "2A"
    tab = visit(*["T6"] * (seats - 1), "88", "97", draws="K" * (seats - 1) + draws)
    tab.start(rules=rules, seats=seats, decks=6, **LONG_NAMES)
    opening = ("deal " if rules == "casino" else "") + "hit " * (seats - 1)
    wanted = ".dealer .card, .headline, [aria-current] :is(.active, button, .advice)"
    screens = list(SCREENS)
    for move in [opening, *moves]:
        for coach in ("after", "before"):
            tab.post(f"coach {move if coach == 'after' else ''}", coach=coach, **BETS)
            screens.reverse()  # to begin at the size that the page was loaded in
            for width, height in screens:
                tab.page.set_viewport_size({"width": width, "height": height})
                assert tab.out_of_view(wanted) == [], (move, coach, width, height)


@sizes
def test_five_seats_can_play_again_without_scrolling(visit, size):
    tab = visit(*["T6"] * 5, "97", draws="K" * 5, size=size).start(seats=5, decks=6, **LONG_NAMES)
    assert tab.post("hit " * 5).out_of_view("#status, .talk button") == []


def test_long_names_keep_their_beginning_and_stay_whole_in_the_history(visit):
    tab = visit("AK", "T9", "T7", size=PHONE).start(name1="Christopher", name2="אב " * 8)
    assert tab.page.locator('[data-seat="2"] h2').evaluate("e => e.matches(':dir(rtl)')")
    lines = "all => all.map(e => e.getClientRects().length)"
    tab.go("/history")
    assert set(tab.page.locator("bdi", has_text="Christopher").evaluate_all(lines)) == {1}
    assert tab.page.locator(".who").first.evaluate("e => e.scrollWidth <= e.clientWidth")


@pytest.mark.parametrize("size", [SMALL_PHONE, PHONE, DESKTOP], ids=["320", "360", "1280"])
def test_hit_stays_put_while_a_hand_grows_to_eleven_readable_cards(visit, size):
    tab = visit("22", "T9", "T7", draws="224AAAAAA", size=size).start(decks=2)
    spot = tab.centre_of("Hit")
    for _ in range(9):
        assert tab.tap(spot).wait().centre_of("Hit") == spot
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


def test_the_chart_prints_on_one_page(visit):
    page = visit("T6", "T7").go("/strategy").page
    for paper in ("A4", "Letter"):
        margin = dict.fromkeys(("top", "right", "bottom", "left"), "20mm")
        assert page.pdf(format=paper, margin=margin).count(b"/Type /Page\n") == 1
