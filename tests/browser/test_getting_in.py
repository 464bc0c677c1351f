"""What of getting in needs a browser: the picture of the link, and the Enter key."""

from io import BytesIO

import zxingcpp
from PIL import Image

from helpers.browser import SMALL_PHONE, Tab


def invitation(visit):
    host = visit("T5", "T6", "T7", size=SMALL_PHONE).start().go("/invite")
    [code] = host.leave_by("Show the code").read("[data-code]", "element.textContent")
    return host, code


def test_the_qr_code_is_read_from_a_small_phones_screen(visit, monkeypatch):
    monkeypatch.setenv("BLACKJACK_PUBLIC_URL", "https://cards.test/games")
    host, code = invitation(visit)
    [found] = zxingcpp.read_barcodes(Image.open(BytesIO(host.page.screenshot())))
    assert found.text == f"https://cards.test/games/at/{code}"
    assert not host.out_of_view("[data-qr], [data-code], [data-link]")
    assert not host.errors


def test_enter_after_a_name_asks_for_a_new_seat(visit, chromium):
    host, code = invitation(visit)
    with chromium.new_context(base_url=host.page.url) as context:
        guest = Tab(context, script=False).go(f"/at/{code}")
        guest.page.get_by_label("Your name").fill("Cy")
        with guest.page.expect_navigation():
            guest.page.keyboard.press("Enter")
    assert host.go("/invite").read(".holders b", "element.textContent") == ["Ada", "Bo", "Cy"]
