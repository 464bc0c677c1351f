"""Makes the pictures in docs/pictures from the real pages: `python docs/make_pictures.py`.

It needs the `dev` extra, and Chromium on PATH.
"""

import logging
import shutil
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from PIL import Image
from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright
from werkzeug.serving import make_server

from hotseat_blackjack import create_app

PICTURES = Path(__file__).parent / "pictures"
LAPTOP = ViewportSize(width=1100, height=664)
PHONE = ViewportSize(width=360, height=664)
GAP = 16


@contextmanager
def serving(cards: str) -> Iterator[str]:
    """Serve an empty store whose games deal `cards` first, and yield its address."""
    with TemporaryDirectory() as folder:
        app = create_app(
            {
                "DATA_DIR": folder,
                "REDIS_URL": None,
                "PUBLIC_URL": "http://192.168.1.20:5000",  # only shown, never opened
                "STACKED_CARDS": cards,
            }
        )
        server = make_server("127.0.0.1", 0, app, threaded=True)
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.port}"
        server.shutdown()


def screen(browser: Browser, size: ViewportSize, url: str, locale: str = "en") -> Page:
    """Open `url` with cookies of its own, as another device would."""
    page = browser.new_page(
        viewport=size, has_touch=size == PHONE, locale=locale, reduced_motion="reduce"
    )
    page.goto(url)
    return page


def press(page: Page, label: str) -> None:
    page.wait_for_timeout(1000)  # a table ignores a press that follows another too soon
    page.get_by_role("button", name=label).first.click()


def shot(page: Page) -> Image.Image:
    page.mouse.move(0, 0)
    page.wait_for_timeout(2000)  # the answer arrives, and the buttons wake
    return Image.open(BytesIO(page.screenshot()))


def save(name: str, *shots: Image.Image) -> None:
    """Put the screens side by side, in 256 colours to keep the file small."""
    width = sum(each.width + GAP for each in shots) - GAP
    picture, left = Image.new("RGB", (width, shots[0].height), "white"), 0
    for each in shots:
        picture.paste(each, (left, 0))
        left += each.width + GAP
    palette = picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=3)
    # Pillow dithers only to a given palette, and without that the felt shows bands.
    picture.quantize(palette=palette).save(PICTURES / f"{name}.png", optimize=True)


def two_friends(browser: Browser) -> None:
    with serving("6D AS KC AC 8S 7H QH") as url:
        page = screen(browser, PHONE, url)
        page.fill("[name=name1]", "Ada")
        page.fill("[name=name2]", "Bo")
        page.locator("[name=name2]").blur()
        first_page = shot(page)
        page.set_viewport_size(LAPTOP)
        press(page, "Start the game")
        press(page, "Hit")
        save("two-friends", first_page, shot(page))


def alone(browser: Browser) -> None:
    with serving("6H TS 9C 6C 5S 6D KD TH QH 2D") as url:
        page = screen(browser, PHONE, url)
        page.fill("[name=name1]", "Sam")
        press(page, "Play alone")
        page.fill("[name=bet1]", "150")
        betting = shot(page)
        press(page, "Deal")
        playing = shot(page)
        press(page, "Double")
        save("alone", betting, playing, shot(page))


def games_night(browser: Browser) -> None:
    with serving("AS 9H 8D 7C KH 2C QS TD") as url:
        host = screen(browser, LAPTOP, url)
        press(host, "Play with phones")
        code = host.locator("[data-code]").get_attribute("data-code")
        phones = []
        for name, locale in (("Ada", "en"), ("Inés", "es"), ("Bo", "en")):
            phone = screen(browser, PHONE, f"{url}/at/{code}", locale)
            phone.fill("[name=name]", name)
            phone.press("[name=name]", "Enter")
            host.wait_for_selector(f"[data-waiting='{name}']")
            phones.append(phone)
        save("lobby", shot(host), shot(phones[0]))
        press(host, "Start")
        for seat, (phone, bet) in enumerate(zip(phones, ("50", "100", "25"), strict=True), 1):
            phone.fill(f"[name=bet{seat}]", bet)
            phone.wait_for_timeout(1000)
            phone.press(f"[name=bet{seat}]", "Enter")
        host.wait_for_selector("[data-state=playing]")
        save("games-night", shot(host), shot(phones[1]))


def learning(browser: Browser) -> None:
    with serving("") as url:
        paths = ("learn", "learn/first", "learn/hard")
        save("learning", *(shot(screen(browser, PHONE, f"{url}/{path}")) for path in paths))


def main() -> None:
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    if not chromium:
        sys.exit("Neither chromium-headless-shell nor chromium is on PATH.")
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    PICTURES.mkdir(exist_ok=True)
    with sync_playwright() as playwright:
        for scene in (two_friends, alone, games_night, learning):
            with closing(playwright.chromium.launch(executable_path=chromium)) as browser:
                scene(browser)


if __name__ == "__main__":
    main()
