"""Getting in: the invitation, typing its code, and choosing a seat."""

import pytest

from helpers.guests import browser_beside, guests_of
from hotseat_blackjack import create_app
from hotseat_blackjack.testing import Page, Players


@pytest.fixture
def host(seated):
    return seated("T5", "T6", "T7")


def free_seats(page):
    return [button.get_text().strip() for button in page.soup.select("button[name=seat]")]


def holders(page):
    return [" ".join(row.get_text().split()) for row in page.soup.select(".holders li")]


def wrong_code(code):
    return "AAAAAA" if code != "AAAAAA" else "CCCCCC"


def test_without_a_game_there_is_nothing_to_invite_to(players):
    assert "/at" in players.look().values("href", "nav.elsewhere")
    page = players.look("/invite")
    assert "No game is running" in page.text()
    assert not page.offered


def test_the_offer_is_one_button_and_does_not_poll(host):
    page = host.look("/invite")
    assert page.offered == {"invite"}
    assert not page.values("data-code") + page.values("data-changes")


def test_an_invitation_counts_as_a_new_table_once(make_app):
    host = Players(make_app(NEW_TABLE_LIMIT="2/hour").test_client())
    host.start()
    assert host.invite() == host.invite()
    host.submit("uninvite")
    assert host.submit("invite").status == 429


def test_on_localhost_there_is_a_code_and_advice_but_no_link(host):
    code = host.invite()
    assert host.page.text("[data-code]") == code
    assert not host.page.soup.select("[data-link], [data-qr]")
    assert host.page.text("code") == "flask run --host 0.0.0.0"


def test_blackjack_serve_gives_its_own_command(make_server):
    server = make_server().start()
    host = Players(server.client())
    host.start()
    host.invite()
    assert host.page.text("code") == f"blackjack serve --host 0.0.0.0 --port {server.port}"


@pytest.mark.parametrize(
    ("setting", "site"),
    [(None, "http://localhost.test/games"), ("https://cards.test/bj/", "https://cards.test/bj")],
)
def test_the_link_has_its_prefix_once(make_app, setting, site):
    host = Players(make_app(PUBLIC_URL=setting).test_client())
    host.start()
    code = host.invite()
    host.client.set_cookie(
        "blackjack", host.client.get_cookie("blackjack").value, domain="localhost.test"
    )
    page = Page(host.client.get("/invite", base_url="http://localhost.test/games"))
    assert page.values("data-link") == [page.text("[data-link]")] == [f"{site}/at/{code}"]
    assert page.soup.select("[data-qr] svg")


def test_each_screen_sees_who_holds_what_and_only_its_own_buttons(host):
    bo, _, watcher = guests_of(host, 2, "Cy", None)
    late = "Cy Joins after this round"
    page = host.look("/invite")
    assert holders(page) == ["Ada On this screen", "Bo With a guest Take back", late]
    assert page.text(".watchers") == "1 guest is watching."
    assert page.offered == {"recode", "release", "uninvite"}
    assert holders(bo.look("/invite")) == ["Ada With the host", "Bo On this screen Hand back", late]
    assert bo.page.offered == {"release"}
    [code] = page.values("data-code")
    assert not watcher.look("/invite").offered
    assert f"/at/{code}?more=yes" in watcher.page.values("href")


def test_handing_back_no_seat_names_the_cause(host):
    guests_of(host, 2)
    page = host.submit("release", seat=3)
    assert page.status == 400
    assert "from 1 to 2" in page.alert
    assert host.submit("release", seat=2).own_seats == ["1", "2"]


def test_an_ended_invitation_opens_nothing_and_its_guest_is_told(host):
    [guest] = guests_of(host, 2)
    code = host.invite()
    host.submit("uninvite")
    assert "has ended" in guest.look("/invite").text()
    for page in (guest.look(f"/at/{code}"), guest.take_seat(code, 2)):
        assert (page.status, page.field("code")) == (404, code)
        assert "opens no table" in page.alert


@pytest.mark.parametrize("typed", ["acd347", " ACD-347 ", "ａｃｄ　３４７", "acd ٣٤٧"])
def test_a_code_is_read_as_people_type_it(players, typed):
    answer = players.client.get("/at", query_string={"code": typed})
    assert (answer.status_code, answer.location) == (303, "/at/ACD347")


@pytest.mark.parametrize(
    ("typed", "cause"), [("", "Type the code"), ("ACD34", "is 6 of"), ("<b>OOO", "“<b>OOO”")]
)
def test_what_cannot_be_a_code_is_kept_with_the_cause(players, typed, cause):
    assert players.look("/at").alert is None
    page = players.look(f"/at?code={typed}")
    assert (page.status, page.field("code")) == (400, typed)
    assert cause in page.alert


def test_only_the_hosts_seats_are_offered_and_looking_stores_nothing(host):
    guests_of(host, 1)
    page = browser_beside(host).look(f"/at/{host.invite().lower()}")
    assert free_seats(page) == ["Play as Bo"]
    assert "Set-Cookie" not in page.headers
    assert not page.soup.select(".warning")


def test_a_seat_is_taken_without_renaming_its_player_and_a_new_one_needs_no_name(host):
    host.finish_round()
    code = host.invite()
    assert browser_beside(host).take_seat(code, "２", "Cy").own_seats == ["2"]
    assert browser_beside(host).submit(f"at/{code}", new="yes").own_seats == ["3"]
    assert browser_beside(host).submit(f"at/{code}", seat="", name=" ").own_seats == []
    names = host.look("/invite").soup.select(".holders b")
    assert [name.get_text() for name in names] == ["Ada", "Bo", "Player 3"]


@pytest.mark.parametrize(
    ("seat", "name", "cause"),
    [
        (2, "Cy", "just taken"),
        (7, "Cy", "from 1 to 2"),
        (None, "Dealer", "Dealer"),
        (None, "x" * 25, "up to 24"),
        (None, "bo", "bo"),
    ],
)
def test_a_refusal_names_the_cause_and_loses_nothing(host, seat, name, cause):
    guests_of(host, 2)
    late = browser_beside(host)
    late.start(name1="Own")
    page = late.take_seat(host.invite(), seat, name)
    assert (page.status, page.field("name"), free_seats(page)) == (400, name, ["Play as Ada"])
    assert cause in page.alert
    assert "Own" in late.look().text()


def test_a_full_table_offers_no_new_seat(host):
    guests_of(host, "Cy", "Di", "Ed")
    page = browser_beside(host).take_seat(host.invite(), name="Flo")
    assert page.status == 400
    assert "full" in page.alert
    assert "New seat" not in page.text()


def test_the_twenty_first_guest_is_refused(host):
    guests_of(host, *[None] * 20)
    page = browser_beside(host).take_seat(host.invite())
    assert page.status == 400
    assert "20 guests" in page.alert


def test_a_browser_is_told_what_becomes_of_its_own_table(host):
    code, other = host.invite(), browser_beside(host)
    other.start()
    other.finish_round()
    assert "put away" in other.look(f"/at/{code}").text()
    assert "will end" not in other.page.text()
    other.invite()
    assert "will end" in other.look(f"/at/{code}").text()


def test_the_host_is_no_guest_at_its_own_table(host):
    code = host.invite()
    page = host.look(f"/at/{code}")
    assert (page.text("h1"), page.offered) == ("This is your table", set())
    assert host.take_seat(code, 1).own_seats == ["1", "2"]


def test_after_ten_wrong_codes_even_a_right_one_waits(store_settings):
    host = Players(create_app(store_settings).test_client())
    host.start()
    code, client = host.invite(), browser_beside(host).client
    right, wrong = f"/at/{code}", f"/at/{wrong_code(code)}"
    assert {client.get(right).status_code for _ in range(12)} == {200}
    assert {send(wrong).status_code for send in [client.get, client.post] * 5} == {404}
    for answer in (client.get(wrong), client.get(right), client.post(right)):
        assert answer.status_code == 429
        assert 0 < int(answer.headers["Retry-After"]) <= 61
        assert "wrong codes" in Page(answer).alert
    assert client.get(right, environ_base={"REMOTE_ADDR": "127.0.0.2"}).status_code == 200


def test_no_address_with_a_code_becomes_a_referrer(host):
    code = host.invite()
    for path in (f"/at/{code}", f"/at/{code}/", "/at?code=ACD34", f"/at/{wrong_code(code)}"):
        assert host.client.get(path).headers["Referrer-Policy"] == "strict-origin"
