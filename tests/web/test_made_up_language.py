"""No word that a page shows or speaks bypasses the catalogue.

The made-up language has no Latin letters, and neither have the players' names.
"""

import re
from pathlib import Path

import pytest
from babel.lists import format_list
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from bs4 import BeautifulSoup
from jinja2 import Environment

from helpers.guests import browser_beside, guests_of
from hotseat_blackjack.learning.first_lesson import MOMENTS
from hotseat_blackjack.testing import Players

PROJECT = Path(__file__).parent.parent.parent
SPOKEN = re.compile("aria-(label|description|valuetext|roledescription)|title|alt|placeholder")
FOR_SCRIPTS = re.compile("data-(figure|earlier|meanwhile)")
# Babel's own words for a list in Esperanto, which depend on its version.
AND, OR = (format_list(["", ""], style, "eo").strip() for style in ("standard", "or"))
THE_SAME_EVERYWHERE = re.compile(rf"Hotseat Blackjack|check\.py|\b(Ds|Rs|Rp|{AND}|{OR})\b")


def made_up(message):
    parts = re.split(r"(%\(\w+\)s)", message)
    return "".join(p if p.startswith("%(") else re.sub("[A-Za-z]", "ж", p) for p in parts)


def english_in(soup):
    for element in soup.select("code, [translate=no], time"):  # Babel words a time
        element.extract()
    texts = list(soup.stripped_strings)
    for element in soup.find_all():
        for name, value in element.attrs.items():
            is_data = name.startswith("data-") and name not in ("data-moves", "data-rows")
            is_a_sentence = is_data and re.search("[a-z] [a-z]+[ .…]", value)
            if SPOKEN.fullmatch(name) or FOR_SCRIPTS.fullmatch(name) or is_a_sentence:
                texts.append(value)
    return [text for text in texts if re.search("[A-Za-z]{2}", THE_SAME_EVERYWHERE.sub("", text))]


@pytest.fixture(scope="module")
def translations(tmp_path_factory):
    with (PROJECT / "app/translations/de/LC_MESSAGES/messages.po").open("rb") as file:
        messages = [message for message in read_po(file) if message.id]
    catalogue, folder = Catalog("eo"), tmp_path_factory.mktemp("translations")
    for each in messages:
        text = tuple(map(made_up, each.id)) if each.pluralizable else made_up(each.id)
        catalogue.add(each.id, text, context=each.context)
    (folder / "eo" / "LC_MESSAGES").mkdir(parents=True)
    with (folder / "eo" / "LC_MESSAGES" / "messages.mo").open("wb") as file:
        write_mo(file, catalogue)
    return str(folder)


@pytest.fixture
def reader(make_app, translations):
    """A browser at an app all of whose pages are checked as they are sent."""
    found = set()

    def open_app(stack=""):
        app = make_app(BABEL_TRANSLATION_DIRECTORIES=translations, STACKED_CARDS=stack)
        inner = app.wsgi_app
        app.wsgi_app = lambda environ, start: inner(environ | {"HTTP_ACCEPT_LANGUAGE": "eo"}, start)

        @app.after_request
        def check(response):
            if response.mimetype == "text/html" and not response.location and response.data:
                found.update(english_in(BeautifulSoup(response.data, "html.parser")))
            return response

        return Players(app.test_client())

    yield open_app
    assert not found, sorted(found)


def look_round(players):
    for rule in players.client.application.url_map.iter_rules():
        if "GET" in rule.methods and not rule.arguments and rule.endpoint != "health.check":
            players.client.get(rule.rule).close()
    players.look()


def test_a_classic_match(reader):
    players = reader("TS 9D TC 6H TH 7S KD")
    look_round(players)
    players.start(name2="Ада", match=1, coach="before")
    players.submit("coach", coach="after")
    players.hit()
    assert players.stay().winners == ["2"]
    players.rename(1, "Бо")
    players.join("")
    players.leave(3)
    players.rematch()
    look_round(players)


def test_a_casino_evening(reader):
    players = reader("8S AD AC 8H KD 7S 3C 2D TC 9H 2S 2H")
    players.start(rules="casino", name2="Ада", coach="before", match=2)
    players.submit("coach", quiz="yes", hide_totals="yes")
    players.bet("ю", 0)
    players.bet(10, 5)
    for move in ("insure", "insure", "split"):
        players.submit(move)
    players.submit("coach", coach="after")
    players.stay()
    assert players.stay().state == "over"
    players.submit("count", count="ю")
    players.submit("count", count=9)
    players.submit("shuffle")
    players.bet(10, "")
    assert players.finish_round().winners
    look_round(players)


def test_several_screens(reader):
    host = reader("TS 9D TC 6H TH 7S")
    host.start()
    guest, watcher, _ = guests_of(host, 2, None, "Ада")
    since, code = watcher.page.field("since"), host.invite()
    guest.stay()
    host.stay()
    browser_beside(host).take_seat(code, 2)
    host.submit("release", seat=2)
    host.stay()
    host.play_again()
    assert watcher.look(f"/changes?since={since}").text(".recap")
    for path in (f"/at/{code}", "/at/33", "/at?code=ю", "/invite", "/", "/new", "/players"):
        guest.look(path)
    host.submit("uninvite")
    guest.look()


def test_drills_and_refusals(reader):
    players = reader()
    for path in ("/practice", "/practice?topic=mistakes"):
        players.look(path)
        assert players.submit("practice", cards="TS 3H 6D", move="hit").text(".coach-says.wrong")
    for path in ("/learn", "/learn/hard"):
        players.look(path)
    for step in range(len(MOMENTS)):
        players.look(f"/learn/first?step={step}")
    players.submit("learn/first", move="stay")
    for step in ("running", "true", "plays"):
        page = players.look(f"/practice/count?step={step}")
        form = {field["name"]: field.get("value") or "1" for field in page.soup.form("input")}
        move = page.soup.select_one("button[name=move]")
        route = page.soup.form["action"][1:]
        assert players.submit(route, **form, move=move and move["value"]).status == 200
    for path in ("/nowhere", "/hit", "/rules/casino", "/strategy?decks=ю", "/practice?name=%00"):
        players.look(path)
    players.hit()
    players.start(seats=3, name1="Ада", name2="ада", name3="ю" * 30, decks=9, match="ю")
    players.submit("language", language="ю")
    players.start(rules="casino")
    for route in ("hit", "rebuy", "rematch", "resume", "leave", "rename", "deal"):
        players.submit(route)


@pytest.mark.parametrize(
    "folder",
    sorted({path.parent for path in PROJECT.glob("templates/**/*.html")}),
    ids=lambda folder: folder.name,
)
def test_no_template_has_words_of_its_own(folder):
    """This reaches the states that no tour does."""
    for path in folder.glob("*.html"):
        source = re.sub(
            r"{% trans\b.*?{% endtrans %}|{% block classes %}[^{]*",
            "",
            path.read_text("utf-8"),
            flags=re.DOTALL,
        )
        markup = "".join(text for _, kind, text in Environment().lex(source) if kind == "data")
        markup = re.sub(
            r'\b(data-[\w-]+|class)(="[^"]*")?|[\w-]+=""', "", markup
        )  # some stand outside a tag
        assert (path.name, english_in(BeautifulSoup(markup, "html.parser"))) == (path.name, [])


def test_no_stylesheet_has_words():
    styles = "".join(path.read_text("utf-8") for path in PROJECT.glob("static/css/*.css"))
    assert re.findall(r'content: *"[^"]*[A-Za-z]{2}', styles) == []
