"""Browsers at one table, on a home network. Where a screen is not looked at, a client plays it."""

from contextlib import suppress
from functools import partial
from io import BytesIO
from itertools import islice

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import Error as PlaywrightError

from helpers.browser import DESKTOP, HOME_NETWORK, PHONE, SMALL_PHONE
from helpers.guests import guests_of
from helpers.scale import scaled
from helpers.servers import wait_until
from hotseat_blackjack.testing import Players

POLL_MS = 500
NAMES = {"name1": "Ada", "name2": "Bo", "name3": "Cy", "name4": "Di", "name5": "Ed"}
_WATCH = """
window.polls = window.answers = window.arrivals = window.buzzes = 0;
navigator.vibrate = () => buzzes++;
addEventListener("page:arrived", () => arrivals++);
addEventListener("DOMContentLoaded", () => {
    window.heard = [];
    const news = document.querySelector("#news");
    if (!news) return;
    new MutationObserver(() => heard.push(news.textContent)).observe(news, {childList: true});
});
const plainFetch = fetch;
window.fetch = async (url, options) => {
    if (!url.includes("/changes")) return plainFetch(url, options);
    polls++;
    try {
        const response = await plainFetch(url, options), text = await response.text();
        const {status, headers} = response;
        return {status, headers, url: response.url, text: () => text};
    } finally {
        answers++;
    }
};
"""


class Room:
    def __init__(self, server, browse, **fields):
        self.app, self.browse = server.app, browse
        self.url = f"http://{HOME_NETWORK}:{server.port}"
        self.host = Players(self.app.test_client())
        self.host.start(**NAMES | fields)

    def screen(self, players=None, size=PHONE, **options):
        """A real browser with that client's cookie."""
        tab = self.browse(self.url, size=size, **options)
        tab.page.add_init_script(_WATCH)
        if players:
            self.show(tab, players)
        return tab

    def show(self, tab, players, path="/"):
        cookie = players.client.get_cookie(self.app.config["SESSION_COOKIE_NAME"])
        tab.page.context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": self.url}])
        tab.page.goto(path)
        return tab


@pytest.fixture
def room(serve, browse):
    def open_room(*hands, draws="", **fields):
        return Room(serve(*hands, draws=draws), browse, seats=len(hands) - 1, **fields)

    return open_room


def act(players, routes, **fields):
    for route in routes.split():
        players.look()
        assert not players.submit(route, **fields).soup.select("[data-notice], .problems"), route


def passes(tab, milliseconds=POLL_MS):
    """Lets time pass, and a question that is asked in it be answered."""
    tab.wait(milliseconds)
    wait_until(lambda: tab.page.evaluate("polls === answers"))
    return tab


def text(tab, selector):
    return " ".join(" ".join(tab.read(selector, "element.textContent")).split())


def set_hidden(tab, hidden):
    script = """value => {
        Object.defineProperty(document, "hidden", {value, configurable: true});
        document.dispatchEvent(new Event("visibilitychange", {bubbles: true}));
    }"""
    tab.page.evaluate(script, hidden)


def is_resting(tab):
    return any(tab.read(".acts button", "element.ariaDisabled"))


def shared_states(room, **names):
    """Yields each state that looks different, with a function that shows it in a tab."""
    table = room("88", "T9", "T8", "T7", draws="2" * 9, rules="casino", match=2, decks=6, **names)
    host = table.host
    ada, bo, cy, watcher = guests_of(host, 1, 2, 3, None)
    seen_by = partial(partial, table.show, table.screen())
    yield "betting", seen_by(ada)
    act(ada, "deal", bet1=50)
    yield "bet sent", seen_by(ada)
    yield "big table, bets", seen_by(host)
    act(bo, "deal", bet2=20)
    act(cy, "deal", bet3=20)
    yield "my turn", seen_by(ada)
    yield "waiting", seen_by(bo)
    yield "watcher", seen_by(watcher)
    yield "big table", seen_by(host)
    watcher.take_seat(host.look("/invite").values("data-code")[0], name="Flo")
    yield "waiting to be seated", seen_by(watcher)
    [asleep] = bo.look().values("data-version")
    act(host, "release", seat=3)
    yield "seat taken back", seen_by(cy)
    for each in (ada, bo, host):
        act(each, "stay")
    act(host, "play-again", bet3=10)
    yield "host has bet", seen_by(host)
    act(bo, "play-again", bet2=10)
    act(host, "play-again", bet3=10, now="yes")
    yield "recap", seen_by(bo, f"/?since={asleep}")
    for each in (bo, host):
        act(each, "stay")
    yield "match end", seen_by(bo)


def test_two_phones_scan_the_hosts_screen_and_play_a_round(painting_chromium, room):
    table = room("T5", "T8", "T7", draws="4")
    host = table.screen(table.host, DESKTOP, browser=painting_chromium).open_menu()
    for link in ("Players and phones", "Invite phones"):
        host.page.get_by_role("link", name=link).click()
    host.leave_by("Show the code")
    [scanned] = zxingcpp.read_barcodes(Image.open(BytesIO(host.page.screenshot())))
    ada, bo = (table.screen().go(scanned.text).play_as(n) for n in ("Ada", "Bo"))
    assert ada.page.evaluate("[location.hostname, isSecureContext]") == [HOME_NETWORK, False]
    wait_until(lambda: text(passes(host), ".holders").count("With a guest") == 2)
    with host.page.expect_navigation():
        host.page.locator(".links").get_by_text("Back to the table").click()

    assert (text(bo, ".headline"), bo.read(".move", "true")) == ("Waiting for Ada.", [])
    passes(ada).click("Hit").click("Stay")
    wait_until(lambda: passes(bo).state == "seat 2")
    bo.click("Stay")
    for tab in (host, ada, bo):
        wait_until(lambda tab=tab: passes(tab).state == "over")
        assert (tab.cards(1), "Ada wins" in tab.story, tab.errors) == (3, True, [])


def test_every_shared_state_is_sound_with_what_is_pressed_in_view(room):
    wanted = ".dealer .card, .near .card, .acts :is(button, input, a), .headline, .table-code"
    sizes = [{"width": 1920, "height": 1080}, {"width": 844, "height": 390}]
    for state, show in islice(shared_states(room, name1="W" * 24), 0, None, scaled(4, 1)):
        tab = show().wait()
        # On the smallest phone, the felt may scroll past the cards to a match's result.
        for size in [*sizes, PHONE if state == "match end" else SMALL_PHONE]:
            tab.page.set_viewport_size(size)
            assert tab.out_of_view(f"{wanted}, #menu > summary") == [], (state, size)
        assert tab.faults() == [], state


def test_only_new_cards_move_and_they_land_before_the_next_change_is_shown(room):
    table = room("23", "T9", "T7", draws="45")
    ada, bo = guests_of(table.host, 1, 2)
    tab = passes(table.screen(bo), 2000).hold_animations()
    moving = "element.getAnimations().length ? element.dataset.card[0] : ''"

    act(ada, "hit hit")
    assert "".join(passes(tab).read("[data-card]", moving)) == "45"
    act(ada, "stay")
    assert passes(tab, 699).state == "seat 1"
    assert (passes(tab, 1).state, "".join(tab.read("[data-card]", moving))) == ("seat 2", "")

    act(bo, "stay")
    assert passes(tab).state == "over"
    act(ada, "play-again")
    assert passes(tab, 1500).state == "over"
    assert (text(passes(tab, 1000), "h1"), tab.errors) == ("Round 2", [])


def test_my_turn_is_called_and_told_once_and_its_buttons_rest(room):
    table = room("23", "T9", "T7", draws="4")
    ada, bo = guests_of(table.host, 1, 2)
    tab = passes(table.screen(bo), 2000)
    tab.page.locator(".dealer").click()
    act(ada, "hit")
    passes(tab)
    act(ada, "coach", coach="before")
    assert passes(tab).page.evaluate("[arrivals, heard.length, buzzes]") == [2, 1, 0]
    act(ada, "stay")
    assert (passes(tab).page.title().startswith("Your turn"), is_resting(tab)) == (True, True)
    assert tab.press("s").state == "seat 2"
    assert (is_resting(passes(tab, 650)), tab.page.evaluate("buzzes")) == (False, 1)
    drew, stayed = tab.page.evaluate("heard")
    assert ("Ada draws" in drew, "Ada stays" in stayed, "Bo" in stayed) == (True, True, True)


def test_anothers_bet_disturbs_nothing_here(room):
    table = room("T9", "T9", "T9", "T9", "T7", rules="casino")
    ada, bo, cy, _di = guests_of(table.host, 1, 2, 3, 4)
    tab = passes(table.screen(bo))
    tab.page.fill("#bet2", "ten")
    tab.click("Bet").page.fill("#bet2", "15")
    tab.press("ArrowLeft")
    passes(tab, 1000)

    act(ada, "deal", bet1=10)
    assert (text(passes(tab), ".ready"), is_resting(tab)) == ("Bets 10", False)
    assert tab.read(".problems", "true") == [True]
    assert tab.press("2").page.input_value("#bet2") == "125"

    # Seats are numbered anew, and the position is another.
    act(ada, "leave", seat=1)
    assert (passes(tab).press("0").page.input_value("#bet1"), is_resting(tab)) == ("1205", True)

    tab.page.set_viewport_size({"width": 360, "height": 320})
    tab.open_menu().page.locator("#leaving > summary").focus()
    [scrolled] = tab.read("#menu > div", "element.scrollTop")
    act(cy, "deal", bet2=10)
    assert text(passes(tab), ".ready") == "Bets 10"
    assert tab.read("#menu[open] > div:has(:focus)", "element.scrollTop") == [scrolled] != [0]


def test_buttons_that_take_a_seat_back_rest_when_another_screen_changes_them(room):
    table = room("T9", "T9", "T9", "T7", rules="casino")
    ada, _bo = guests_of(table.host, 1, 2)
    tab = passes(table.show(table.screen(size=DESKTOP), table.host, "/invite"), 1000)
    spot = tab.centre_of("Take back the seat of Ada")
    act(ada, "leave", seat=1)
    assert tab.read(".holders b", "element.textContent") == ["Ada", "Bo", "Cy"]
    passes(tab)
    wait_until(lambda: tab.page.evaluate("arrivals"))  # This page is fetched after the poll.
    assert is_resting(tab)
    assert text(tab.tap(spot), ".taken b") == "Bo"
    assert not is_resting(passes(tab, 650))
    with tab.page.expect_navigation():
        tab.page.touchscreen.tap(*spot)
    assert (text(tab.go("/invite"), ".taken b"), tab.errors) == ("", [])


def test_an_open_recap_leaves_a_small_phone_its_result_and_the_other_seats(room):
    tab = next(show() for state, show in shared_states(room) if state == "recap")
    tab.page.set_viewport_size(SMALL_PHONE)
    assert min(tab.read(".seat", "element.offsetHeight")) > 30
    assert tab.out_of_view(".recap p > b") == []


def test_a_notice_outlasts_the_next_change_until_it_can_have_been_read(room):
    table = room("22", "T9", "T7", draws="234")
    ada, bo = guests_of(table.host, 1, 2)
    tab = table.show(table.screen(), bo, "/?notice=stale")
    notice = text(tab, "[data-notice]")
    act(ada, "hit")
    assert (passes(tab).cards(1), text(tab, "[data-notice]")) == (3, notice)
    assert notice
    assert text(passes(tab, 6000), "[data-notice]") == ""


def test_a_notice_goes_when_my_turn_comes(room):
    table = room("22", "T9", "T7")
    ada, bo = guests_of(table.host, 1, 2)
    tab = table.show(table.screen(), bo, "/?notice=not-your-seat")
    assert text(tab, "[data-notice]")
    act(ada, "stay")
    assert (passes(tab).state, text(tab, "[data-notice]")) == ("seat 2", "")


def test_it_polls_only_when_invited_and_slower_when_hidden_or_idle(room):
    table = room("T9", "T9", "T7")
    tab = table.screen(table.host)

    def polls_in(steps, milliseconds=POLL_MS):
        before = tab.page.evaluate("polls")
        for _ in range(steps):
            passes(tab, milliseconds)
        return tab.page.evaluate("polls") - before

    assert polls_in(2) == 0
    assert tab.read("script[src*='live.js'], link[href*='shared.css']", "true") == []
    table.host.invite()
    tab.page.reload()
    assert polls_in(4) == 4
    set_hidden(tab, True)
    passes(tab, 1)
    assert polls_in(10) == 1
    set_hidden(tab, False)
    assert polls_in(1, 1) == 1
    tab.page.clock.fast_forward(125_000)
    assert polls_in(8) <= 2
    tab.page.locator(".dealer").click()
    assert polls_in(4) == 4


def test_a_hidden_page_learns_of_its_turn(room):
    table = room("T9", "T8", "T7")
    ada, bo = guests_of(table.host, 1, 2)
    tab = table.screen(bo)
    tab.page.locator(".dealer").click()
    set_hidden(tab, True)
    act(ada, "stay")
    wait_until(lambda: passes(tab, 5000).page.title().startswith("Your turn"))
    assert tab.page.evaluate("buzzes") == 1
    set_hidden(tab, False)
    wait_until(lambda: passes(tab).state == "seat 2")
    assert passes(tab, 2000).page.evaluate("buzzes") == 1


def test_a_wake_lock_is_asked_for_whenever_the_page_is_seen(room):
    table = room("T9", "T8", "T7")
    tab = table.screen()
    tab.page.add_init_script("locks = 0; navigator.wakeLock = {request: async () => locks++}")
    table.show(tab, *guests_of(table.host, 1))
    set_hidden(tab, True)
    set_hidden(tab, False)
    assert tab.page.evaluate("locks") == 2


def test_a_phone_that_slept_through_the_end_and_the_rematch_is_told_who_won(room):
    table = room("T9", "T6", "T7", rules="casino", match=1)
    ada, bo = guests_of(table.host, 1, 2)
    tab = table.screen(bo)
    set_hidden(tab, True)
    act(ada, "deal", bet1=10)
    act(bo, "deal", bet2=10)
    for players, move in ((ada, "stay"), (bo, "stay"), (ada, "rematch")):
        act(players, move)
        passes(tab, 5000)
    set_hidden(tab, False)
    wait_until(lambda: text(passes(tab), ".recap"))
    assert "Ada wins the match!" in text(tab, ".recap")


def test_a_phone_that_was_cut_off_says_so_and_catches_up(room):
    table = room("T9", "T8", "T7", draws="234567")
    ada, bo = guests_of(table.host, 1, 2)
    tab = table.screen(bo)
    tab.page.context.set_offline(True)
    wait_until(lambda: "Cut off" in text(passes(tab), "#connection"))
    for players, move in ((ada, "stay"), (bo, "stay"), (ada, "play-again")):
        act(players, move)
    tab.page.context.set_offline(False)
    wait_until(lambda: text(passes(tab), "h1") == "Round 2")
    assert (text(tab, "#connection"), "Ada wins" in text(tab, ".recap")) == ("", True)

    def has_left():
        with suppress(PlaywrightError):  # which a page raises as it goes
            return tab.wait(POLL_MS).state == "setup"

    act(table.host, "uninvite")
    wait_until(has_left)
    tab.page.wait_for_load_state()
    assert (tab.state, "invitation" in text(tab, "[data-notice]")) == ("setup", True)


def test_a_slow_poll_never_replaces_the_answer_to_a_press(room):
    table = room("23", "T9", "T7", draws="4")
    ada, bo = guests_of(table.host, 1, 2)
    tab = passes(table.screen(ada))
    tab.page.evaluate("""() => {
        const prompt = fetch, late = new Promise(resolve => window.deliver = resolve);
        window.fetch = async (url, options) => {
            const answer = await prompt(url, options);
            if (url.includes("/changes")) await late;
            return answer;
        };
    }""")
    act(bo, "coach", coach="before")
    assert passes(tab).press("h").cards(1) == 3
    tab.page.evaluate("deliver()")
    assert (tab.cards(1), tab.page.evaluate("arrivals")) == (3, 0)


@pytest.mark.parametrize("arrives", [True, False])
def test_a_bet_without_an_answer_is_called_missed_only_if_the_deal_went_without_it(room, arrives):
    table = room("T9", "T9", "T7", rules="casino")
    [bo] = guests_of(table.host, 2)

    def lose(route):
        if "sent-again" in route.request.headers:
            return route.continue_()
        if arrives:
            act(bo, "deal", bet2=10)
        act(table.host, "deal", bet1=10, now="yes")
        return route.abort()

    tab = table.screen()
    tab.page.route("**/deal", lose)
    table.show(tab, bo).wait().button("Bet").click()
    wait_until(lambda: tab.wait(500).state == "seat 1")
    missed = "Your bet did not count: the cards were dealt before it arrived."
    assert text(tab, "[data-notice], #connection") == ("" if arrives else missed)


def test_without_javascript_a_link_looks_again(room):
    table = room("T9", "T8", "T7")
    ada, bo = guests_of(table.host, 1, 2)
    tab = table.screen(bo, java_script_enabled=False)
    act(ada, "stay")
    with tab.page.expect_navigation():
        tab.page.get_by_role("link", name="Look again").click()
    assert tab.click("Stay").state == "over"
