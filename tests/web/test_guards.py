import io
import mimetypes
import unicodedata

import pytest

from hotseat_blackjack.testing import Page, Players


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 303),
        ({"Sec-Fetch-Site": "same-origin"}, 303),
        ({"Origin": "http://localhost"}, 303),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "http://localhost:9"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_posts_from_another_origin_are_refused(players, headers, status):
    assert players.client.post("/new", headers=headers).status_code == status


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(("size", "status"), [(16_384, 303), (16_385, 413), (99_999, 413)])
def test_bodies_over_16_kb_are_refused(players, size, status, chunked):
    response = players.client.post(
        "/hit",
        input_stream=io.BytesIO(b"x" * size),
        content_type="application/x-www-form-urlencoded",
        headers={"Transfer-Encoding": "chunked"} if chunked else {},
        environ_overrides={"wsgi.input_terminated": True} if chunked else {},
    )
    assert response.status_code == status


def test_error_pages_are_friendly_and_lead_back(make_app):
    app = make_app(TRUSTED_HOSTS=["localhost"])
    app.add_url_rule("/fault", view_func=lambda: 1 / 0)
    client = app.test_client()
    responses = {
        400: client.get("/", headers={"Host": "other.example"}),
        403: client.post("/hit", headers={"Origin": "null"}),
        404: client.get("/static/nothing.css"),
        405: client.get("/hit"),
        413: client.post("/hit", data="x" * 20_000),
        500: client.get("/fault"),
    }
    for status, response in responses.items():
        page = Page(response)
        assert (page.status, page.text("main a.button")) == (status, "Back to the table")
        assert page.headers.getlist("Cache-Control") == ["no-store"]
    assert "POST" in responses[405].headers["Allow"]


@pytest.mark.parametrize("path", ["/", "/new", "/rules", "/history", "/verify"])
def test_pages_have_a_strict_policy_and_nothing_inline(seated, path):
    page = seated("AK", "T9", "T7").look(path)
    policy = page.headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
    assert page.headers["X-Content-Type-Options"] == "nosniff"
    assert page.headers["Referrer-Policy"] == "same-origin"
    assert page.headers["Cache-Control"] == "no-store"
    assert page.soup.select("style, [style], script:not([src])") == []


def test_static_files_are_cached_for_good_only_under_their_version(players):
    urls = players.look().values("href", "head") + players.page.values("src", "head")
    urls.remove("/manifest.webmanifest")
    for url in urls:
        with players.client.get(url) as versioned:
            assert "immutable" in versioned.headers["Cache-Control"]
        other = players.client.get(url.replace("/static/", "/static/0"))
        assert other.headers["Cache-Control"] == "no-store"


def test_the_cookie_holds_an_id_only_and_outlives_the_browser(players):
    assert "Set-Cookie" not in players.look().headers
    players.start()
    cookie = players.client.get_cookie("blackjack")
    assert (len(cookie.value), cookie.http_only, cookie.same_site) == (43, True, "Lax")
    assert cookie.expires is not None


def test_two_browsers_never_share_a_table(make_app):
    app = make_app()
    first, second = Players(app.test_client()), Players(app.test_client())
    for players in (first, second):
        players.client.set_cookie("blackjack", "made-up")
    first.start(name1="Ada")
    assert second.look().state == "setup"
    second.start(name1="Cy")
    assert first.look().text('[data-seat="1"] h2') == "Ada"


@pytest.mark.parametrize(("hops", "root"), [(0, ""), (1, "/games")])
def test_forwarded_headers_count_only_with_proxy_hops(make_app, hops, root):
    client = make_app(PROXY_HOPS=hops).test_client()
    forwarded = {
        "X-Forwarded-Proto": "https",
        "X-Forwarded-Host": "cards.example",
        "X-Forwarded-Prefix": "/games",
    }
    assert client.post("/new", headers=forwarded).location == f"{root}/"
    page = Page(client.get("/", headers=forwarded))
    for attribute in ("href", "src", "action", "formaction"):
        assert all(url.startswith((f"{root}/", "#")) for url in page.values(attribute))
    proxied = client.post("/hit", headers=forwarded | {"Origin": "https://cards.example"})
    assert proxied.status_code == (303 if hops else 403)


@pytest.mark.parametrize(("origin", "status"), [("my_pc:8000", 303), ("my_pc:9", 403), ("", 403)])
def test_a_host_with_an_underscore_is_its_own_origin(players, origin, status):
    headers = {"Host": "my_pc:8000", "Origin": f"http://{origin}"}
    response = players.client.post("/new", headers=headers)
    assert (response.status_code, response.location) == (status, "/" if status == 303 else None)


def test_a_body_that_is_no_form_is_refused(players):
    page = Page(players.client.post("/new", json={"seats": 3}))
    assert (page.status, "JSON" in page.alert) == (400, True)
    assert players.look().state == "setup"


def test_scripts_keep_their_type_whatever_the_system_calls_them(players, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    with players.client.get(players.look().values("src", "head")[0]) as script:
        assert script.mimetype == "text/javascript"


def test_a_browser_that_keeps_no_cookie_is_told_so(make_app):
    client = make_app().test_client(use_cookies=False)
    assert Page(client.get("/")).notice is None
    started = client.post("/new", headers={"Referer": "http://localhost/"}, follow_redirects=True)
    assert "did not keep the game's cookie" in Page(started).notice


def test_two_servers_on_one_host_keep_each_others_ids(make_app, tmp_path):
    first, second = (Players(make_app(DATA_DIR=tmp_path / n).test_client()) for n in "ab")

    def carry_cookie(source, target):
        target.client.set_cookie("blackjack", source.client.get_cookie("blackjack").value)

    never_issued = "x" * 43
    first.client.set_cookie("blackjack", never_issued)
    first.start(name1="Ada")
    carry_cookie(first, second)
    assert second.look().state == "setup"
    second.start(name1="Cy")
    carry_cookie(second, first)
    assert [each.look().text('[data-seat="1"] h2') for each in (first, second)] == ["Ada", "Cy"]
    first.client.set_cookie("blackjack", never_issued)
    assert first.look().state == "setup"


@pytest.mark.parametrize(
    ("body", "content_type"),
    [
        (b"seats=3&name1=Zo\xeb", "application/x-www-form-urlencoded"),
        (b"seats=3&name1=Zo%EB", "application/x-www-form-urlencoded"),
        (b"seats=3", "multipart/form-data; boundary=x"),
        (
            b'--x\r\nContent-Disposition: form-data; name="name1"\r\n\r\nZo\xeb\r\n--x--\r\n',
            "multipart/form-data; boundary=x",
        ),
    ],
)
def test_a_form_that_is_broken_or_not_utf_8_starts_no_game(players, body, content_type):
    page = Page(players.client.post("/new", data=body, content_type=content_type))
    assert (page.status, "UTF-8" in page.alert, players.look().state) == (400, True, "setup")


def test_a_multipart_form_is_read(players):
    players.client.post("/new", data={"name1": "Zoë"}, content_type="multipart/form-data")
    assert players.look().text('[data-seat="1"] h2') == "Zoë"


@pytest.mark.parametrize(("size", "status"), [(8192, 200), (8193, 414)])
def test_addresses_over_8_kb_are_refused(players, size, status):
    assert players.look("/language?next=".ljust(size, "x")).status == status


@pytest.mark.parametrize("start", ["/practice?name=", "/at/"])
def test_the_page_for_too_long_an_address_names_the_limit_and_does_not_repeat_it(players, start):
    page = players.look(start + "%CC%81" * 1400)
    assert "up to 8 KB" in page.text()
    assert "CC%" not in str(page.soup)


@pytest.mark.parametrize(
    ("route", "field"),
    [
        ("new", "name1"),
        ("new", "seats"),
        ("join", "name"),
        ("rename", "name1"),
        ("practice", "cards"),
    ],
)
def test_long_text_is_refused_without_being_normalised(seated, monkeypatch, route, field):
    players = seated("T9", "T8", "T7")
    players.finish_round()
    players.look("/practice" if route == "practice" else "/")
    lengths, normalize = [], unicodedata.normalize

    def measuring(form, text):
        lengths.append(len(text))
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", measuring)
    page = players.submit(route, move="hit", **{field: "a" + "\u0301\u0316" * 1200})
    assert page.status == 400
    assert max(lengths, default=0) <= 1000
