import os

import pytest

from hotseat_blackjack import create_app


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("STACKED_CARDS", "AS 1X"),
        ("NEW_TABLE_LIMIT", "plenty"),
        ("PROXY_HOPS", -1),
        ("PROXY_HOPS", "two"),
        ("REDIS_URL", "localhost"),
        ("REDIS_URL", "redis://localhost:port"),
        ("SESSION_COOKIE_SECURE", "maybe"),
        ("SESSION_COOKIE_SAMESITE", "loose"),
        ("PERMANENT_SESSION_LIFETIME", "a week"),
        ("PERMANENT_SESSION_LIFETIME", 0),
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
    )
    _, _, *attributes = app.test_client().post("/new").headers["Set-Cookie"].split("; ")
    assert set(attributes) == {"Secure", "HttpOnly", "Path=/games", "Partitioned"}


def test_the_mapping_wins_over_the_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("BLACKJACK_DATA_DIR", str(tmp_path / "outer"))
    create_app({"DATA_DIR": tmp_path / "inner"})
    assert [path.name for path in tmp_path.iterdir()] == ["inner"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_the_data_is_private_to_the_user(players, tmp_path):
    players.start()
    assert (tmp_path / "data").stat().st_mode & 0o777 == 0o700
    assert {path.stat().st_mode & 0o777 for path in tmp_path.glob("data/*.sqlite3*")} == {0o600}
