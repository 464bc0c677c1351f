"""How many round trips a Hit takes, from the key to the new card, in Chromium on a slow line."""

import os
import shutil
import tempfile
from statistics import median

from load import serving
from playwright.sync_api import Page, sync_playwright

from hotseat_blackjack import create_app

LATENCY_MS = 200
HITS = 9
CARDS_FOR_HITS = "2S TS TH 2S 9S 7S 2S 2S 4S" + " AS" * 6
_TIME_A_HIT = """() => new Promise((resolve) => {
    const pressed = performance.now();
    const drawn = () => resolve(performance.now() - pressed);
    addEventListener("page:shown", () => requestAnimationFrame(drawn), {once: true});
    document.querySelector("button.hit").click();
})"""


def find_chromium() -> str | None:
    return shutil.which("chromium-headless-shell") or shutil.which("chromium")


def time_hits(page: Page) -> list[float]:
    page.request.post("/new", form={"decks": 8})
    page.goto("/")
    line = page.context.new_cdp_session(page)
    line.send("Network.enable")
    slow = {
        "offline": False,
        "latency": LATENCY_MS,
        "downloadThroughput": -1,
        "uploadThroughput": -1,
    }
    line.send("Network.emulateNetworkConditions", slow)
    times = []
    for _ in range(HITS):
        page.wait_for_selector("html:not(.resting)")
        times.append(page.evaluate(_TIME_A_HIT))
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["BLACKJACK_DATA_DIR"] = folder
        os.environ["BLACKJACK_STACKED_CARDS"] = CARDS_FOR_HITS
        with serving(create_app, workers=1) as server, sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=find_chromium())
            taken = median(time_hits(browser.new_page(base_url=f"http://127.0.0.1:{server.port}")))
    print(f"A Hit takes {taken:.0f} ms: {taken / LATENCY_MS:.2f} round trips of {LATENCY_MS} ms")


if __name__ == "__main__":
    main()
