"""What a released version stored must open in every later one. Never regenerate a fixture."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from redis import Redis

from helpers.players import Players
from helpers.stored import words_of_value
from hotseat_blackjack import create_app

FIXTURES = Path(__file__).parent.parent / "fixtures"
FIRST_SAMPLES = FIXTURES / "format-1"
COMPLETE_SAMPLES = [FIRST_SAMPLES / "complete"]


def read(path):
    return json.loads(path.read_bytes())


def documents(folder):
    for value in read(folder / "redis.json").values():
        yield from map(json.loads, value if isinstance(value, list) else [value])


def samples():
    for name in ("classic", "casino"):
        yield pytest.param(FIRST_SAMPLES, name, read(FIRST_SAMPLES / f"{name}.json"), id=name)
    for folder in COMPLETE_SAMPLES:
        for name, expected in read(folder / "expected.json").items():
            yield pytest.param(folder, name, expected, id=name)


def cut_to(found, expected):
    """`found` without the fields that were added after `expected` was written."""
    if isinstance(expected, dict):
        return {name: cut_to(found[name], member) for name, member in expected.items()}
    if isinstance(expected, list):
        return [cut_to(*pair) for pair in zip(found, expected, strict=True)]
    return found


@pytest.fixture
def restored(store_settings):
    """A browser whose session is a sample, put into the store in that store's own layout."""

    def restore(folder, name):
        app = create_app(store_settings)
        if url := store_settings.get("REDIS_URL"):
            redis = Redis.from_url(url)
            for key, value in read(folder / "redis.json").items():
                redis.rpush(key, *value) if isinstance(value, list) else redis.set(key, value)
        else:
            with closing(sqlite3.connect(store_settings["DATA_DIR"] / "tables.sqlite3")) as db:
                db.executescript((folder / "sqlite.sql").read_text("utf-8"))
        players = Players(app.test_client())
        players.client.set_cookie("blackjack", name)
        return players

    return restore


@pytest.mark.parametrize(("folder", "name", "expected"), list(samples()))
def test_a_stored_table_opens_whole_and_plays_on(restored, folder, name, expected):
    players = restored(folder, name)
    export = players.client.get("/history.json").json
    assert cut_to(export, expected["export"]) == expected["export"]
    assert [players.look(path).status for path in ("/history", "/verify")] == [200, 200]
    page = players.look()
    assert {attribute: page.values(attribute) for attribute in expected["page"]} == expected["page"]
    players.finish_round()
    rounds = players.client.get("/history.json").json["rounds"]
    assert rounds[: -1 if page.state == "playing" else None] == export["rounds"]


@pytest.mark.parametrize("folder", COMPLETE_SAMPLES, ids=lambda folder: folder.parent.name)
def test_the_samples_hold_every_field_and_tag_of_their_format(folder):
    used = {word for document in documents(folder) for word in words_of_value(document, "")}
    assert set((folder / "vocabulary.txt").read_text().split()) - used == set()
