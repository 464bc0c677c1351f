"""With the script, a move is one request and no page load, whatever the line does."""

import threading

import pytest
from playwright.sync_api import Route

from helpers.browser import PHONE
from helpers.servers import wait_until
from hotseat_blackjack.store.base import StoreError
from hotseat_blackjack.store.repository import Repository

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


def notices(tab):
    return tab.read("[data-notice]", "element.textContent.trim()")


def test_a_press_at_a_paused_server_is_awaited_and_counts_once(serve, browse):
    server, arrived, resumed = serve(*ROUND, draws="22"), [], threading.Event()
    tab, running = browse(f"http://127.0.0.1:{server.port}").start(), server.app.wsgi_app

    def paused(environ, start_response):
        if environ["PATH_INFO"] != "/hit":
            return running(environ, start_response)
        turn, done = len(arrived), threading.Event()
        arrived.append(done)
        (arrived[turn - 1] if turn else resumed).wait(20)
        try:
            return running(environ, start_response)
        finally:
            done.set()

    server.app.wsgi_app = paused
    tab.page.keyboard.press("h")
    wait_until(lambda: tab.wait(1000) and len(arrived) > 1)
    tab.page.keyboard.press("h")
    assert said(tab) == "Waiting for the table…"
    resumed.set()
    assert tab.answered().cards(1) == 3
    assert (said(tab), notices(tab)) == ("", [])


FAULTS = {
    "answer lost": lambda route: (route.fetch(), route.abort()),
    "answer lost by a proxy": lambda route: (route.fetch(), route.fulfill(status=502)),
    "form lost": lambda route: route.abort(),
    "form lost by a proxy": lambda route: route.fulfill(status=503),
}


def once(fault):
    faults = [fault]
    return lambda route: (faults.pop() if faults else Route.continue_)(route)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_press_without_an_answer_is_sent_again_and_counts_once(visit, fault):
    tab = visit(*ROUND, draws="22")
    Line(tab, "**/hit").fault = once(FAULTS[fault])
    tab.start().page.keyboard.press("h")
    wait_until(lambda: tab.wait(500).cards(1) > 2)
    assert (tab.answered().cards(1), said(tab), notices(tab)) == (3, "", [])


@pytest.mark.parametrize("fault", ["answer lost", "form lost"])
def test_a_newcomer_whose_form_gets_no_answer_is_seated_once(visit, fault):
    tab = visit(*ROUND)
    Line(tab, "**/rename").fault = once(FAULTS[fault])
    tab.start("stay stay").go("/players").page.fill("[name=name]", "Cy")
    with tab.page.expect_navigation():
        tab.page.evaluate("document.querySelector('#people').requestSubmit()")
        tab.page.clock.resume()
    assert tab.read(".seat h2", "element.textContent") == ["Ada", "Bo", "Cy"]
    assert "Nothing was changed" not in tab.story
    assert "out of date" not in tab.story


def test_the_servers_own_failure_shows_its_cause_until_the_next_answer(visit, monkeypatch):
    tab = visit(*ROUND, draws="22").start()

    def fail(*args):
        raise StoreError("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(Repository, "update", fail)
        assert "cannot read or save tables" in said(tab.press("h"))
    assert (tab.wait().press("h").cards(1), said(tab)) == (3, "")


def test_an_answer_that_needs_other_files_is_loaded_whole(visit):
    tab = visit(*ROUND).start()
    tab.page.context.clear_cookies()
    with tab.page.expect_navigation():
        tab.page.keyboard.press("h")
    assert (tab.state, "no table" in tab.page.locator("[data-notice]").inner_text()) == (
        "setup",
        True,
    )
