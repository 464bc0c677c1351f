"""Every error message reads as running text on a phone, in each place where errors are shown."""

import pytest
from markupsafe import Markup

from helpers.browser import PHONE, SMALL_PHONE
from helpers.scale import scaled
from hotseat_blackjack.engine.errors import Fault, Refusal
from hotseat_blackjack.narration.errors import explain

NAME = "Alexandra"
_VALUES = dict.fromkeys(("most", "length", "bet", "chips", "wanted", "held"), 1000)
_VALUES |= {"name": Markup("<bdi>%s</bdi>") % NAME, "word": "XX", "card": "AS"}
ENGINES_MESSAGES = [str(explain(cause, _VALUES)) for cause in (*Fault, *Refusal)]

# Each word is whole, inside the box and the screen, and comes after the word before it.
_GARBLED = """others => {
    const box = document.querySelector(".problems");
    const items = [...box.querySelectorAll("li > a, li:not(:has(a))")];
    const places = items.length ? items : [box];
    const garbled = (place) => {
        const [frame, found] = [box.getBoundingClientRect(), []];
        const texts = document.createTreeWalker(place, NodeFilter.SHOW_TEXT);
        let before;
        while (texts.nextNode()) {
            for (const word of texts.currentNode.data.matchAll(/[\\p{L}\\p{N}]+/gu)) {
                const range = new Range();
                range.setStart(texts.currentNode, word.index);
                range.setEnd(texts.currentNode, word.index + word[0].length);
                const [at, ...rest] = range.getClientRects();
                const isOut = at.left < Math.max(0, frame.left)
                    || at.right > Math.min(innerWidth, frame.right);
                const drop = before ? at.top - before.top : Infinity;
                const follows = drop > at.height * 0.7
                    || (Math.abs(drop) < 2 && at.left > before.left);
                if (rest.length || isOut || !follows) found.push([word[0], place.textContent]);
                before = at;
            }
        }
        return found;
    };
    const [first] = places;
    const own = first.innerHTML;
    const found = places.flatMap(garbled);
    for (const message of others) {
        first.innerHTML = message;
        found.push(...garbled(first));
    }
    first.innerHTML = own;
    return found;
}"""


def send(tab, **fields):
    for name, value in fields.items():
        tab.page.fill(f"#{name}", value)
    tab.wait().page.keyboard.press("Enter")


def set_up(tab):
    tab.go("/new").page.click("main summary")
    send(tab, name1=NAME, name2=NAME, decks="many", penetration="all")


def players(tab):
    send(tab.start(rules="casino", name1=NAME).go("/players"), name2=NAME, name="Dealer")


def bets(tab):
    send(tab.start(rules="casino", seats=1, name1=NAME), bet1="lots")


def quiz(tab):
    tab.start(rules="casino", seats=1, coach="after").post("coach", quiz="yes")
    send(tab.post("deal stay", bet1=10), count="lots")


def code(tab):
    send(tab.go("/at"), code=NAME)


def chart(tab):
    tab.go("/strategy?decks=many&soft17=sometimes")


def counting(tab):
    tab.go("/counting?payout=much")


def learner(tab):
    tab.go("/practice?name=Dealer")


def drill(tab):
    send(tab.go("/practice/count?step=true"), count="lots")


PLACES = [set_up, players, code, bets, quiz, counting, chart, learner, drill]


@pytest.mark.parametrize("refuse", scaled(PLACES[::3], PLACES))
def test_errors_read_as_running_text_on_a_phone(visit, refuse):
    tab = visit("T9", "T7", size=PHONE)
    refuse(tab)
    tab.page.wait_for_selector(".problems")
    for size in (PHONE, SMALL_PHONE):
        tab.page.set_viewport_size(size)
        assert tab.page.evaluate(_GARBLED, ENGINES_MESSAGES) == []
