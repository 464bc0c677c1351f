"""With the script, a move is one request and no page load, whatever the line does."""

from playwright.sync_api import Route

from helpers.browser import PHONE
from helpers.servers import wait_until

ROUND = ("23", "T9", "T7")


def said(tab):
    return tab.page.locator("#connection").inner_text()


class Line:
    """Hands the matching requests to `fault`, while there is one.

    Lay it before the page loads: a route that is added to an open page can miss the next request.
    """

    def __init__(self, tab, pattern):
        self.fault = None
        tab.page.route(pattern, lambda route: (self.fault or Route.continue_)(route))


def test_a_move_is_one_request_and_keeps_the_fold_open(visit):
    tab, requests = visit(*ROUND, draws="22", size=PHONE).start(coach="before"), []
    assert tab.page.locator(".telling").bounding_box()["width"] == 1
    tab.page.locator("#story summary").click()
    tab.page.on("request", lambda request: requests.append(request.url.rpartition("/")[2]))
    assert (tab.press("h").cards(1), requests) == (3, ["hit"])
    assert tab.page.locator("[data-best]").is_visible()
    assert tab.page.locator(".telling").bounding_box()["width"] > 200
    # Focus tells a screen reader the news; a live region would tell it again.
    assert tab.page.locator("#status:focus").count() == 1
    assert (tab.page.locator("main [aria-live], main [role=status]").count(), said(tab)) == (0, "")


def test_back_leaves_the_table_and_meets_no_posted_form_or_old_notice(visit):
    tab = visit(*ROUND, draws="22").go("/rules").go("/new")
    tab.page.fill("#name1", "Dealer")
    assert tab.click("Start the game").page.get_by_role("alert").is_visible()
    tab.page.fill("#name1", "Ada")
    tab.leave_by("Start the game").click("Hit").click("Hit")
    tab.page.go_back()
    assert (tab.page.url.endswith("/new"), tab.state) == (True, "setup")
    tab.go("/?notice=stale").go("/rules").page.go_back()
    assert (tab.cards(1), tab.page.locator("[data-notice]").count()) == (4, 0)


def test_a_slow_answer_is_shown_to_be_awaited_and_takes_no_second_press(visit):
    tab, held = visit(*ROUND, draws="22"), []
    Line(tab, "**/hit").fault = held.append
    tab.start()
    for _ in range(2):
        tab.page.keyboard.press("h")
        tab.wait(3000)
    assert said(tab) == "Waiting for the table…"
    wait_until(lambda: said(tab) and held)
    held[0].continue_()
    assert (tab.answered().cards(1), len(held), said(tab)) == (3, 1, "")


def test_after_a_lost_answer_the_page_finds_out_what_happened(visit):
    tab = visit(*ROUND, draws="22")
    line = Line(tab, "**/hit")
    for fault, cards, words in [
        (lambda route: (route.fetch(), route.abort()), 3, "the table has moved on"),
        (lambda route: (route.fetch(), route.fulfill(status=503)), 3, "the table has moved on"),
        (lambda route: route.abort(), 2, "has not counted"),
        (lambda route: route.fulfill(status=503), 2, "has not counted"),
    ]:
        line.fault = fault
        assert tab.start().press("h").cards(1) == cards
        assert words in tab.page.locator("[data-notice]").inner_text()
        line.fault = None
        assert tab.wait().press("h").cards(1) == cards + 1


def test_it_keeps_looking_until_the_server_is_back(visit):
    tab = visit(*ROUND)
    line = Line(tab, "**/*")
    tab.start()
    line.fault = Route.abort
    tab.page.keyboard.press("h")
    wait_until(lambda: "Finding out" in said(tab))
    tab.wait()
    line.fault = None
    wait_until(lambda: not said(tab.wait()))
    assert "has not counted" in tab.story


def test_an_answer_that_needs_other_files_is_loaded_whole(visit):
    tab = visit(*ROUND).start()
    tab.page.context.clear_cookies()
    with tab.page.expect_navigation():
        tab.page.keyboard.press("h")
    assert (tab.state, "no table" in tab.page.locator("[data-notice]").inner_text()) == (
        "setup",
        True,
    )
