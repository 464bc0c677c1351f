"""People at one browser, for tests. It needs the extra `testing`, which brings BeautifulSoup."""

from decimal import Decimal

from bs4 import BeautifulSoup, Tag
from werkzeug import Client
from werkzeug.test import TestResponse

__all__ = ["Page", "Players"]


class Page:
    """A response's HTML, read by the markup that docs/interface.md names."""

    def __init__(self, response: TestResponse) -> None:
        self.status = response.status_code
        self.headers = response.headers
        self.html = response.text
        self.soup = BeautifulSoup(self.html, "html.parser")
        ids = [element["id"] for element in self.soup.find_all(id=True)]
        assert len(ids) == len(set(ids)), "an id is used twice"
        assert len(self.soup.find_all("h1")) == 1, "a page has one h1"
        assert self.text("title"), "a page has a title"

    def text(self, selector: str = "main") -> str | None:
        """Return the text of the first match."""
        element = self.soup.select_one(selector)
        return None if element is None else " ".join(element.get_text().split())

    def values(self, attribute: str, within: str = "") -> list[str]:
        return [str(element[attribute]) for element in self.soup.select(f"{within} [{attribute}]")]

    def cards(self, seat: int | str) -> list[str]:
        return self.values("data-card", f'[data-seat="{seat}"]')

    def hands(self, seat: int | str) -> list[list[str]]:
        """Return the cards of each of the seat's hands, in playing order."""
        hands = self.soup.select(f'[data-seat="{seat}"] [data-hand]')
        return [[str(card["data-card"]) for card in hand.select("[data-card]")] for hand in hands]

    def chips(self, seat: int | str) -> Decimal:
        """Return the seat's chips that are not at stake, at a casino table."""
        chips = _attribute(self.soup.select_one(f'[data-seat="{seat}"]'), "data-chips")
        assert chips is not None, f"this page shows no chips for seat {seat}"
        return Decimal(chips)

    def outcomes(self, seat: int | str) -> list[str]:
        return self.values("data-outcome", f'[data-seat="{seat}"]')

    def field(self, name: str) -> str | None:
        """Return what the form would send under this name."""
        for found in self.soup.find_all("input", attrs={"name": name}):
            if found.get("type") != "radio" or found.has_attr("checked"):
                return str(found["value"])
        return None

    @property
    def state(self) -> str | None:
        return _attribute(self.soup.main, "data-state")

    @property
    def story(self) -> str | None:
        return self.text("#status")

    @property
    def notice(self) -> str | None:
        return self.text("[data-notice]")

    @property
    def alert(self) -> str | None:
        return self.text("[role=alert]")

    @property
    def to_act(self) -> str | None:
        return _attribute(self.soup.select_one("[data-seat][aria-current=true]"), "data-seat")

    @property
    def own_seats(self) -> list[str]:
        """Return the seats that this browser holds, at a table with an invitation."""
        return [str(seat["data-seat"]) for seat in self.soup.select("[data-seat][data-mine]")]

    @property
    def winners(self) -> list[str]:
        """Return the seats that won or shared the match."""
        return [str(score["data-score"]) for score in self.soup.select("[data-winner]")]

    @property
    def offered(self) -> set[str]:
        """Return the last part of each route that an enabled button submits to, except `coach`."""
        buttons = self.soup.select("form button:not([disabled], [type=button])")
        routes = (
            b.get("formaction") or _attribute(b.find_parent("form"), "action") for b in buttons
        )
        return {str(route).rpartition("/")[2] for route in routes} - {"coach"}


class Players:
    """Plays through a test client. Each action returns the next page, and keeps it as `page`."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.page: Page | None = None

    def look(self, path: str = "/") -> Page:
        self.page = Page(self.client.get(path))
        return self.page

    def submit(self, route: str, **fields: object) -> Page:
        """Send a form from the page last seen, and follow the redirect."""
        fields.setdefault("turn", self.page and self.page.field("turn"))
        path = f"/{route.removeprefix('/')}"
        self.page = Page(self.client.post(path, data=fields, follow_redirects=True))
        return self.page

    def start(self, **fields: object) -> Page:
        return self.submit("new", **fields)

    def hit(self) -> Page:
        return self.submit("hit")

    def stay(self) -> Page:
        return self.submit("stay")

    def double(self) -> Page:
        return self.submit("double")

    def split(self) -> Page:
        return self.submit("split")

    def surrender(self) -> Page:
        return self.submit("surrender")

    def insure(self) -> Page:
        return self.submit("insure")

    def decline(self) -> Page:
        return self.submit("decline")

    def play_again(self) -> Page:
        return self.submit("play-again")

    def bet(self, *bets: int | str | None) -> Page:
        return self.submit(
            "deal", **{f"bet{seat}": "" if bet is None else bet for seat, bet in enumerate(bets, 1)}
        )

    def finish_round(self) -> Page:
        """Everyone stays, and declines insurance, until the turn is another browser's."""
        page = self.page or self.look()
        while page.offered & {"stay", "decline"}:
            page = self.submit("stay" if "stay" in page.offered else "decline")
        return page

    def rematch(self) -> Page:
        return self.submit("rematch")

    def rename(self, seat: int, name: str) -> Page:
        return self.submit("rename", seat=seat, name=name)

    def join(self, name: str) -> Page:
        return self.submit("join", name=name)

    def leave(self, seat: int) -> Page:
        return self.submit("leave", seat=seat)

    def invite(self) -> str:
        """Open the invitation, and give its code."""
        self.look("/invite")
        [code] = self.submit("invite").values("data-code")
        return code

    def take_seat(self, code: str, seat: int | None = None, name: str | None = None) -> Page:
        """Take a seat as a guest. With only a name, take a new seat; with neither, watch."""
        return self.submit(f"at/{code}", turn=None, seat=seat, name=name)

    def games(self) -> list[str]:
        """Look at this browser's games, and give their ids, the most recently played first."""
        page = self.look("/games")
        ids = page.values("data-game")
        while older := page.soup.select_one("a[rel=next]"):
            page = self.look(str(older["href"]))
            ids += page.values("data-game")
        return ids

    def resume(self, game: str) -> Page:
        return self.submit("resume", game=game)

    def forget(self, game: str) -> Page:
        return self.submit("forget", game=game)

    def practise(self, move: str) -> Page:
        """Answer the hand on the practice page last seen. After a set, begin the next."""
        page = self.page or self.look("/practice")
        route = _attribute(page.soup.form, "action") or ""
        cards = page.field("cards") or self.look(route).field("cards")
        return self.submit(route, cards=cards, move=move)


def _attribute(element: Tag | None, name: str) -> str | None:
    return str(element[name]) if element is not None and element.has_attr(name) else None
