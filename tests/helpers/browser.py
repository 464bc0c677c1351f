"""A tab of a real browser, driven in players' terms, on a clock that only the test moves."""

import re

from axe_playwright_python.sync_playwright import Axe

from .servers import wait_until

PHONE = {"width": 360, "height": 640}
SMALL_PHONE = {"width": 320, "height": 568}
DESKTOP = {"width": 1280, "height": 720}
LONGEST_REST_MS = 5500
HOME_NETWORK = "table.test"
"""A name for this machine under which, as on a home network, a page is no secure context."""
_IN_PLACE = {"Prefer": "return=representation"}
_COUNT_FORMS = """
window.formsUnderWay = 0;
addEventListener("form:sent", () => formsUnderWay++);
addEventListener("form:done", () => formsUnderWay--);
"""
_ADVANCE_ANIMATIONS = "by => document.getAnimations().forEach(each => (each.currentTime += by))"
_HTML_IF_OUT_OF_VIEW = """{
    const box = element.getBoundingClientRect();
    const frame = element.closest(".talk, .felt")?.getBoundingClientRect() ?? box;
    const isOut = box.top < Math.max(0, frame.top) - 1 || box.left < -1 || box.width < 1
        || box.bottom > Math.min(innerHeight, frame.bottom) + 1 || box.right > innerWidth + 1;
    return isOut && element.outerHTML.slice(0, 80);
}"""
_AXE = Axe().axe_script
_VIOLATIONS = """async () => {
    const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
    const {violations} = await axe.run({runOnly, resultTypes: ["violations"], preload: false});
    return violations.map(v => [v.id, v.nodes.map(node => node.html.slice(0, 90))]);
}"""
_SMALL_TEXT = """() => [...document.querySelectorAll("body *")]
    .filter(e => [...e.childNodes].some(n => n.nodeType === Node.TEXT_NODE && n.data.trim()))
    .filter(e => e.checkVisibility() && parseFloat(getComputedStyle(e).fontSize) < 12)
    .map(e => e.outerHTML.slice(0, 80))"""
_SMALL_TARGETS = """() => [...document.querySelectorAll("button, summary, input, .button, nav a")]
    .filter(e => !e.matches(".unseen"))
    .map(e => e.type === "checkbox" ? e.parentElement : e)
    .filter(e => e.checkVisibility() && Math.min(e.offsetWidth, e.offsetHeight) < 44)
    .map(e => e.outerHTML.slice(0, 80))"""
_FAULTS = f"async () => [await ({_VIOLATIONS})(), ({_SMALL_TARGETS})(), ({_SMALL_TEXT})()].flat()"


class Tab:
    """It starts blank: `go` or `start` opens a page."""

    def __init__(self, context, script=True):
        self.page = context.new_page()
        self.script = script
        self.errors = []
        self._holds_animations = False
        self.page.on("console", self._note_console)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.add_init_script(_COUNT_FORMS)

    def _note_console(self, message):
        # Chromium reports a page's own 4xx status as an error.
        own_status = "status of 4" in message.text and "/static/" not in message.location["url"]
        if message.type == "error" and not own_status:
            self.errors.append(message.text)

    def post(self, routes, **fields):
        """Bring the table into a state without clicking."""
        html = self.page.request.get("/").text()
        for route in routes.split():
            form = fields | {"turn": re.search('name="turn" value="(.*?)"', html)[1]}
            answer = self.page.request.post(f"/{route}", form=form, headers=_IN_PLACE)
            assert (answer.status, answer.headers.get("content-location")) == (200, "/"), route
            html = answer.text()
        return self.go("/")

    def go(self, path):
        self.page.goto(path)
        return self.wait()

    def start(self, then="", **fields):
        """A new game, and `then` these routes, for one load of the page."""
        return self.post(f"new {then}", **{"name1": "Ada", "name2": "Bo"} | fields)

    def button(self, name):
        return self.page.get_by_role(
            "button", name=re.compile(rf"^{re.escape(name)}( ?[\d,]+| for .*)?$")
        )

    def centre_of(self, name):
        box = self.button(name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, name):
        """Press a button once it has rested, and wait for the answer."""
        if not self.script:
            return self.leave_by(name)
        self.wait().button(name).click()
        return self.answered()

    def leave_by(self, name):
        with self.page.expect_navigation():
            self.wait().button(name).click()
        return self.wait()

    def play_as(self, name):
        """On the joining page, take a seat that is at the table already."""
        self.page.get_by_text("I am already at this table").click()
        return self.leave_by(f"Play as {name}")

    def open_menu(self):
        self.page.locator("#menu > summary").click()
        return self

    def press(self, key):
        self.page.keyboard.press(key)
        return self.answered()

    def tap(self, spot):
        self.page.touchscreen.tap(*spot)
        return self.answered()

    def answered(self):
        if self.script:
            wait_until(lambda: self.page.evaluate("!formsUnderWay"))
        self.page.wait_for_load_state()
        return self

    def wait(self, milliseconds=LONGEST_REST_MS):
        """Let time pass, for the scripts' timers and for the animations."""
        if self.script:
            self.page.clock.run_for(milliseconds)
        if self.script and not self._holds_animations:
            self.page.evaluate(_ADVANCE_ANIMATIONS, milliseconds)
        return self

    def until(self, holds):
        """Let time pass until something holds, such as that another screen's change has come."""
        wait_until(lambda: self.wait(500) and holds())
        return self

    def hold_animations(self):
        """From now on each stays at its start, whatever time passes."""
        session = self.page.context.new_cdp_session(self.page)
        session.send("Animation.enable")
        session.send("Animation.setPlaybackRate", {"playbackRate": 0})
        self._holds_animations = True
        return self

    def read(self, selector, expression):
        """`expression` for each `element` that matches.

        Not by a locator, whose first use on a page costs more than loading the page.
        """
        script = f"query => [...document.querySelectorAll(query)].map(element => {expression})"
        return self.page.evaluate(script, selector)

    def cards(self, seat):
        return len(self.read(f'[data-seat="{seat}"] [data-card]', "element.dataset.card"))

    @property
    def story(self):
        [text] = self.read("#status", "element.textContent")
        return " ".join(text.split())

    @property
    def state(self):
        """The seat to act, or the state of the page if there is none."""
        acting = self.read("[aria-current=true]", "`seat ${element.dataset.seat}`")
        [state] = acting or self.read("main", "element.dataset.state")
        return state

    def faults(self):
        """What axe finds, errors, and what is too small to read or press. It starts the clock."""
        self.page.clock.resume()  # axe waits on timers
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(_AXE)
        return self.page.evaluate(_FAULTS) + self.errors

    def out_of_view(self, selector):
        found = self.read(selector, _HTML_IF_OUT_OF_VIEW)
        assert found
        return list(filter(None, found))
