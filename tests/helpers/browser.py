"""A tab of a real browser, driven in players' terms."""

PHONE = {"width": 360, "height": 640}
SMALL_PHONE = {"width": 320, "height": 568}
DESKTOP = {"width": 1280, "height": 720}
SETTLED_MS = 800


class Tab:
    def __init__(self, context):
        self.page = context.new_page()
        self.errors = []
        self.page.on("console", self._note_console)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.goto("/")

    def _note_console(self, message):
        # Chromium reports a page's own 4xx status as an error.
        own_status = "status of 4" in message.text and "/static/" not in message.location["url"]
        if message.type == "error" and not own_status:
            self.errors.append(message.text)

    def post(self, route, **fields):
        """Bring the table into a state without clicking."""
        if self.page.locator("[name=turn]").count():
            fields["turn"] = self.page.locator("[name=turn]").first.input_value()
        assert (
            self.page.request.post(f"/{route}", form=fields, max_redirects=0).headers["location"]
            == "/"
        )
        self.page.goto("/")
        return self

    def start(self, **fields):
        return self.post("new", **{"name1": "Ada", "name2": "Bo"} | fields)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def centre_of(self, name):
        box = self.button(name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, name):
        with self.page.expect_navigation():
            self.button(name).click()

    def press(self, key):
        with self.page.expect_navigation():
            self.page.keyboard.press(key)

    def wait(self, milliseconds=SETTLED_MS):
        self.page.wait_for_timeout(milliseconds)
        self.page.wait_for_load_state()

    def cards(self, seat):
        return self.page.locator(f'[data-seat="{seat}"] [data-card]').count()

    @property
    def story(self):
        return " ".join(self.page.locator("#status").text_content().split())

    @property
    def state(self):
        """The seat to act, or the state of the page if there is none."""
        acting = self.page.locator("[aria-current=true]")
        if acting.count():
            return f"seat {acting.get_attribute('data-seat')}"
        return self.page.locator("main").get_attribute("data-state")

    def out_of_view(self, selector):
        elements = self.page.locator(selector)
        assert elements.count()
        return elements.evaluate_all(
            """all => all.filter(element => {
                const box = element.getBoundingClientRect();
                return box.top + scrollY < 0 || box.bottom + scrollY > innerHeight
                    || box.left < 0 || box.right > innerWidth;
            }).map(element => element.outerHTML.slice(0, 80))"""
        )
