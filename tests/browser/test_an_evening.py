"""A television and three phones, with motion on, from the first page to the rematch."""

from io import BytesIO

import zxingcpp
from PIL import Image

from helpers.browser import HOME_NETWORK, PHONE

BOX = "element.getBoundingClientRect().toJSON()"


def shows(tab, selector):
    return tab.read(selector, "element.textContent.trim()")


def test_a_whole_evening(serve, browse, painting_chromium):
    server = serve("TT", "T6", "T7", draws="T" * 20)
    url = f"http://{HOME_NETWORK}:{server.port}"
    host = browse(url, browser=painting_chromium).go("/").leave_by("Play with phones")
    [scanned] = zxingcpp.read_barcodes(Image.open(BytesIO(host.page.screenshot())))
    host.page.evaluate("window.isSamePage = true")

    ada, bo, cy = phones = [browse(url, size=PHONE).go(scanned.text) for _ in range(3)]
    for phone, name in zip(phones, ("Ada", "Bo", "Cy"), strict=True):
        phone.page.get_by_label("Your name").fill(name)
        phone.leave_by("Join")
    host.until(lambda: shows(host, "[data-waiting] b") == ["Ada", "Bo", "Cy"])
    assert host.page.evaluate("isSamePage")

    host.page.get_by_text("Change the game").click()
    host.page.locator("label:has([name=match][value='3'])").click()
    host.leave_by("Start")
    for phone in phones:
        with phone.page.expect_navigation():
            phone.page.clock.run_for(500)
        assert phone.state == "betting"

    # Cy walks off.
    ada.click("Bet")
    bo.click("Bet")
    go_on = "button[formaction$='/skip']"
    ada.until(lambda: len(shows(ada, ".ready")) == 2)
    assert not shows(ada, go_on)
    server.app.config["PATIENCE"] = 0
    ada.until(lambda: shows(ada, go_on))
    ada.wait().page.click(go_on)
    ada.answered()
    server.app.config["PATIENCE"] = 30

    for number in (1, 2, 3):
        for seat, phone in enumerate((ada, bo), 1):
            phone.until(lambda phone=phone, seat=seat: phone.state == f"seat {seat}").click("Stay")
        ada.until(lambda: ada.state == "over")
        for phone in (ada, bo) if number < 3 else ():
            phone.wait().page.click(".next")
            phone.answered()

    for tab in (bo, cy, host):
        tab.until(lambda tab=tab: shows(tab, "#champion"))
    [result] = shows(host, "#champion")
    assert "Ada" in result
    assert "Bo" not in result
    assert ada.click("Rematch").state == "betting"

    for tab in (bo, cy, host):
        tab.until(lambda tab=tab: "next game" in shows(tab, "#connection")[0])
    [message], [menu] = (bo.read(each, BOX) for each in ("#connection", "#menu > summary"))
    assert message["right"] <= menu["left"]
    host.wait(10_000).until(lambda: host.state == "betting")
    assert shows(bo.wait(60_000), "#champion") == [result]
    bo.click("Rematch").until(lambda: bo.state == "betting")
    assert shows(bo, "[data-notice], .recap") == []
    cy.page.locator(".finale").tap()
    cy.until(lambda: cy.state == "betting")
    assert [tab.errors for tab in (host, *phones)] == [[]] * 4


def test_the_lobby_and_the_joining_page_are_sound(visit, browse):
    host = visit("T9", "T7").go("/").leave_by("Play with phones")
    [code] = host.read("[data-code]", "element.dataset.code")
    phone = browse(host.page.url, size=PHONE).go(f"/at/{code}")
    assert phone.faults() == []
    phone.page.get_by_label("Your name").fill("Ada")
    assert phone.leave_by("Join").faults() == []
    host.until(lambda: shows(host, "[data-waiting]")).page.get_by_text("Change the game").click()
    assert host.faults() == []


def test_five_players_fit_a_television(serve, browse):
    server = serve(*["T9"] * 5, "T7", draws="Q" * 12 + "K" * 12)
    server.app.config["PUBLIC_URL"] = f"http://{HOME_NETWORK}"
    host = browse(f"http://127.0.0.1:{server.port}").go("/").leave_by("Play with phones")
    for name in ("Ada", "Bartholomew", "Cy", "Dominique", "Eve"):
        host.page.request.post("/join", form={"name": name})
    host.go("/").page.get_by_text("Change the game").click()
    assert host.out_of_view("[data-qr], [data-waiting], #start > button, .settings") == []

    host.page.request.post("/start", form={"match": 3})
    host.post("deal stay stay stay stay stay " * 3, **{f"bet{seat}": 10 for seat in range(1, 6)})
    [legend], [finale] = (host.read(each, BOX) for each in (".legend", ".finale"))
    assert legend["bottom"] <= finale["bottom"]
