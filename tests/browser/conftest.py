import shutil
import threading

import pytest
from playwright.sync_api import sync_playwright
from werkzeug.serving import make_server

from helpers.browser import DESKTOP, HOME_NETWORK, Tab
from helpers.tables import in_deal_order

# The headless shell is Chromium without its windows, and runs these tests in half the time.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")
# Most tests look at no pixels, so Chromium gets next to no memory for them.
LITTLE_PAINTING = "--force-gpu-mem-available-mb=1"
NAME_THIS_MACHINE = f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1"


@pytest.fixture(scope="session")
def launch():
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if not program:
        pytest.skip("Chromium is not on PATH (Debian: apt install chromium-headless-shell)")
    with sync_playwright() as playwright:
        yield lambda *args: playwright.chromium.launch(
            executable_path=program, args=[NAME_THIS_MACHINE, *args]
        )


@pytest.fixture(scope="session")
def chromium(launch):
    with launch(LITTLE_PAINTING) as browser:
        yield browser


@pytest.fixture
def painting_chromium(launch):
    with launch() as browser:
        yield browser


@pytest.fixture
def serve(make_app, request):
    """Starts a server whose shoe deals the given hands."""

    def start(*hands, draws=""):
        app = make_app(STACKED_CARDS=" ".join(in_deal_order(hands, draws)))
        server = make_server("127.0.0.1", 0, app, threaded=True)
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        request.addfinalizer(server.shutdown)
        return server

    return start


@pytest.fixture
def browse(chromium, serve, request):
    """A browser with its own cookies and clock. It is closed before the servers are."""

    def open_tab(url, size=DESKTOP, browser=chromium, **options):
        options = {"has_touch": True} | options
        context = browser.new_context(base_url=url, viewport=size, **options)
        request.addfinalizer(context.close)
        script = options.get("java_script_enabled", True)
        if script:
            context.clock.install(time=0)
            context.clock.pause_at(3600)
        return Tab(context, script)

    return open_tab


@pytest.fixture
def visit(serve, browse):
    """A browser for a server whose shoe deals the given hands."""

    def open_tab(*hands, draws="", **options):
        return browse(f"http://127.0.0.1:{serve(*hands, draws=draws).port}", **options)

    return open_tab
