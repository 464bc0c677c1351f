import os
import subprocess
import sys

import pytest

from hotseat_blackjack import create_app


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("STACKED_CARDS", "AS 1X"),
        ("NEW_TABLE_LIMIT", "plenty"),
        *(("TRUSTED_HOSTS", hosts) for hosts in ("http://a", "a;b", "*.a", "[::1]", ["a..b"])),
        ("PATIENCE", -1),
        ("PATIENCE", "soon"),
        ("PROXY_HOPS", -1),
        ("PROXY_HOPS", "two"),
        *(("PUBLIC_URL", url) for url in ("cards.example", "ftp://a", "http://", "http://a:b")),
        *(("PUBLIC_URL", f"http://{rest}") for rest in ("a/?b", "a#b", "me@a", "a b")),
        ("REDIS_URL", "localhost"),
        ("REDIS_URL", "redis://localhost:port"),
        ("SESSION_COOKIE_SECURE", "maybe"),
        ("SESSION_COOKIE_SAMESITE", "loose"),
        ("PERMANENT_SESSION_LIFETIME", "a week"),
        ("PERMANENT_SESSION_LIFETIME", 0),
        ("PERMANENT_SESSION_LIFETIME", 999999999999),
        *(("SESSION_COOKIE_NAME", name) for name in (123, "é", "a=b", "a b", "", "__Host-a")),
        ("SESSION_COOKIE_PATH", "blackjack"),
        ("SESSION_COOKIE_DOMAIN", "a..b"),
        ("SESSION_COOKIE_SAMESITE", "None"),
        ("SESSION_COOKIE_PARTITIONED", True),
        *(("REDIS_URL", f"redis://127.0.0.1/{end}") for end in ("db1", "0?foo=1", "1/2")),
        ("REDIS_URL", "redis://127.0.0.1/0?decode_responses=True"),
        ("DATA_DIR", "~nobody-by-this-name/data"),
        ("DATA_DIR", __file__ + "/below-a-file"),
    ],
)
def test_a_wrong_setting_is_a_value_error_that_names_it(make_app, name, value):
    with pytest.raises(ValueError, match=name):
        make_app(**{name: value})


@pytest.mark.parametrize(
    ("text", "secure"),
    [("False", False), ("false", False), ("0", False), (" True ", True), ("1", True)],
)
def test_flags_come_from_the_environment_in_any_spelling(make_app, monkeypatch, text, secure):
    monkeypatch.setenv("BLACKJACK_SESSION_COOKIE_SECURE", text)
    cookie = make_app().test_client().post("/new").headers["Set-Cookie"]
    assert ("Secure" in cookie) == secure


def test_flasks_other_cookie_settings_apply(make_app):
    app = make_app(
        SESSION_COOKIE_SAMESITE=None,
        SESSION_COOKIE_DOMAIN="False",
        SESSION_COOKIE_PATH="/games",
        SESSION_COOKIE_PARTITIONED="true",
        SESSION_COOKIE_SECURE="true",
    )
    _, _, *attributes = app.test_client().post("/new").headers["Set-Cookie"].split("; ")
    assert set(attributes) == {"Secure", "HttpOnly", "Path=/games", "Partitioned"}


HOST_COOKIE = {"SESSION_COOKIE_NAME": "__Host-table", "SESSION_COOKIE_SECURE": True}


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ({"SESSION_COOKIE_PATH": "/games"}, "path"),
        ({"APPLICATION_ROOT": "/games"}, "path"),
        ({"SESSION_COOKIE_DOMAIN": "cards.example"}, "domain"),
    ],
)
def test_a_host_cookie_that_browsers_would_drop_is_refused(make_app, setting, cause):
    with pytest.raises(ValueError, match=f"SESSION_COOKIE_NAME is wrong: .*{cause}"):
        make_app(**HOST_COOKIE, **setting)


@pytest.mark.parametrize("setting", [{}, {"APPLICATION_ROOT": "/a", "SESSION_COOKIE_PATH": "/"}])
def test_a_host_cookie_for_the_whole_host_is_sent(make_app, setting):
    cookie = make_app(**HOST_COOKIE, **setting).test_client().post("/new").headers["Set-Cookie"]
    assert "Path=/" in cookie.split("; ")


def test_the_mapping_wins_over_the_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("BLACKJACK_DATA_DIR", str(tmp_path / "outer"))
    create_app({"DATA_DIR": tmp_path / "inner"})
    assert [path.name for path in tmp_path.iterdir()] == ["inner"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_the_data_is_private_to_the_user(players, tmp_path):
    players.start()
    assert (tmp_path / "data").stat().st_mode & 0o777 == 0o700
    assert {path.stat().st_mode & 0o777 for path in tmp_path.glob("data/*.sqlite3*")} == {0o600}


@pytest.mark.parametrize("folder", ["2024.10", "1e3"])
def test_a_data_folder_is_never_read_as_a_number(tmp_path, monkeypatch, folder):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BLACKJACK_DATA_DIR", folder)
    create_app()
    assert [path.name for path in tmp_path.iterdir()] == [folder]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_a_database_that_this_user_may_not_write_is_named_at_start_up(players, tmp_path):
    players.start()
    (tmp_path / "data").chmod(0o777)
    (tmp_path / "data" / "tables.sqlite3").chmod(0)
    # Root may write to anything, so it becomes somebody else, who cannot look above the folder.
    code = """
import os, pathlib, hotseat_blackjack.store.opening as stores
list(pathlib.Path().glob("*"))  # newer Pythons import what this needs only now
if not os.getuid():
    os.chroot(".")
    os.setuid(65534)
stores.open_store({"REDIS_URL": None, "DATA_DIR": pathlib.Path.cwd()})
"""
    run = subprocess.run([sys.executable, "-c", code], cwd=tmp_path / "data", capture_output=True)
    assert b"DATA_DIR is wrong: this user may not write to" in run.stderr


@pytest.mark.parametrize(
    "hosts",
    [
        "localhost,192.168.1.20,.cards.example",
        " ::1, LocalHost , 192.168.1.20:8000, .cards.example,",
        '["localhost", "192.168.1.20", ".cards.example", "[::1]"]',
    ],
)
def test_trusted_hosts_are_a_list_or_names_with_commas(make_app, monkeypatch, hosts):
    monkeypatch.setenv("BLACKJACK_TRUSTED_HOSTS", hosts)
    client = make_app().test_client()
    asked = ("localhost", "192.168.1.20:8000", "www.cards.example", "other.example")
    statuses = [client.get("/", headers={"Host": host}).status_code for host in asked]
    assert statuses == [200, 200, 200, 400]
