"""Two people at one browser, for tests. Needs only BeautifulSoup and a test client: copy it."""

from bs4 import BeautifulSoup


class Page:
    def __init__(self, response):
        self.status = response.status_code
        self.headers = response.headers
        self.html = response.text
        self.soup = BeautifulSoup(self.html, "html.parser")
        ids = [element["id"] for element in self.soup.select("[id]")]
        assert len(ids) == len(set(ids)), "an id is used twice"
        assert len(self.soup.select("h1")) == 1
        assert self.soup.title.string.strip()

    def text(self, selector="main"):
        """The text of the first match, or None."""
        element = self.soup.select_one(selector)
        return element and " ".join(element.get_text().split())

    def values(self, attribute, within=""):
        return [element[attribute] for element in self.soup.select(f"{within} [{attribute}]")]

    def cards(self, seat):
        return self.values("data-card", f'[data-seat="{seat}"]')

    def outcomes(self, seat):
        return self.values("data-outcome", f'[data-seat="{seat}"]')

    def field(self, name):
        found = self.soup.select_one(f"[name={name}]:is([checked], :not([type=radio]))")
        return found and found["value"]

    @property
    def state(self):
        return self.soup.main.get("data-state")

    @property
    def story(self):
        return self.text("#status")

    @property
    def notice(self):
        return self.text("[data-notice]")

    @property
    def alert(self):
        return self.text("[role=alert]")

    @property
    def to_act(self):
        seat = self.soup.select_one("[data-seat][aria-current=true]")
        return seat and seat["data-seat"]

    @property
    def offered(self):
        """The last word of every route that an enabled button submits to, the coach's aside."""
        buttons = self.soup.select("form button:not([disabled], [type=button])")
        routes = (b.get("formaction") or b.find_parent("form")["action"] for b in buttons)
        return {route.rpartition("/")[2] for route in routes} - {"coach"}


class Players:
    def __init__(self, client):
        self.client = client
        self.page = None

    def look(self, path="/"):
        self.page = Page(self.client.get(path))
        return self.page

    def submit(self, route, **fields):
        """Send a form from the page last seen, and follow the redirect."""
        fields.setdefault("turn", self.page and self.page.field("turn"))
        self.page = Page(self.client.post(f"/{route}", data=fields, follow_redirects=True))
        return self.page

    def start(self, **fields):
        return self.submit("new", **fields)

    def hit(self):
        return self.submit("hit")

    def stay(self):
        return self.submit("stay")

    def play_again(self):
        return self.submit("play-again")

    def bet(self, *bets):
        return self.submit("deal", **{f"bet{seat}": bet for seat, bet in enumerate(bets, 1)})

    def finish_round(self):
        while self.page.state == "playing":
            self.submit("stay" if "stay" in self.page.offered else "decline")
        return self.page
