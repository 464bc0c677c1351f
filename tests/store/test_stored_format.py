"""What a released version stored must open in every later one. Never regenerate a fixture."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from redis import Redis

from helpers.players import Players
from hotseat_blackjack import create_app

FIXTURES = Path(__file__).parent.parent / "fixtures" / "format-1"


@pytest.fixture
def restored(store_settings):
    """An app whose store holds the sample, in that store's own layout."""
    app = create_app(store_settings)
    if url := store_settings.get("REDIS_URL"):
        redis = Redis.from_url(url)
        for key, value in json.loads((FIXTURES / "redis.json").read_bytes()).items():
            redis.rpush(key, *value) if isinstance(value, list) else redis.set(key, value)
    else:
        with closing(sqlite3.connect(store_settings["DATA_DIR"] / "tables.sqlite3")) as db:
            db.executescript((FIXTURES / "sqlite.sql").read_text("utf-8"))
    return app


@pytest.mark.parametrize("name", ["classic", "casino"])
def test_a_format_1_table_opens_whole_and_plays_on(restored, name):
    expected = json.loads((FIXTURES / f"{name}.json").read_bytes())
    players = Players(restored.test_client())
    players.client.set_cookie("blackjack", name)

    assert players.client.get("/history.json").json == expected["export"]
    assert [players.look(path).status for path in ("/history", "/verify")] == [200, 200]
    page = players.look()
    assert {attribute: page.values(attribute) for attribute in expected["page"]} == expected["page"]
    players.finish_round()
    rounds = players.client.get("/history.json").json["rounds"]
    assert rounds[:-1] == expected["export"]["rounds"]
