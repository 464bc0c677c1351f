"""Damage costs only what was damaged."""

import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from redis import Redis

from hotseat_blackjack import create_app
from hotseat_blackjack.check import report
from hotseat_blackjack.store import history
from hotseat_blackjack.store.base import Change
from hotseat_blackjack.testing import Players

DAY = timedelta(days=1)


@pytest.fixture
def players(store_settings):
    return Players(create_app(store_settings).test_client())


def store_of(players):
    store = players.client.application.session_interface.store
    return store, players.client.get_cookie("blackjack").value


def spoil_session(players, spoil):
    store, owner = store_of(players)
    spoiled = spoil(store.load(owner))
    assert store.save(owner, Change(store.load(owner), spoiled, DAY))
    return spoiled


def play(players, rounds, **fields):
    if fields:
        players.start(seats=1, **fields)
        players.finish_round()
    for _ in range(rounds - bool(fields)):
        players.play_again()
        players.finish_round()


@pytest.mark.parametrize(
    "spoil",
    [
        lambda value: b"\x80\x04junk",
        lambda value: value[:-9],
        lambda value: value.replace(b'"seat":0', b'"seat":7'),
    ],
)
def test_a_damaged_session_loses_only_the_running_game(players, spoil):
    players.look("/practice")
    players.practise("stay")
    for name in ("Ada", "Bo", "Cy"):
        players.look()
        play(players, 2, name1=name)
    _, *kept = players.games()
    spoiled = spoil_session(players, spoil)

    for path in ("/", "/new", "/rules", "/history", "/verify", "/games"):
        assert "on the table is damaged" in players.look(path).notice
    assert [players.look(f"/history.{kind}").status for kind in ("csv", "json")] == [500, 500]
    assert (players.hit().state, players.games()) == ("setup", kept)
    page = players.resume(kept[1])
    assert (page.text('[data-seat="1"] h2'), page.notice) == ("Ada", None)
    assert len(players.client.get("/history.json").json["rounds"]) == 2
    assert (players.games(), players.look("/practice").field("turn")) == (kept, "1")
    store, owner = store_of(players)
    assert store.read_log(owner, "damaged", range(9)) == {0: spoiled}


def test_a_session_from_a_newer_release_is_left_alone(players):
    players.start()
    store, owner = store_of(players)
    newer = spoil_session(players, lambda _: b'{"format":99,"sitting":"other shape"}')
    for path in ("/", "/new", "/rules", "/history", "/verify"):
        assert "newer version" in players.look(path).notice
    players.look("/practice")
    assert players.practise("stay").status == 500
    assert (players.hit().state, players.start().notice) == ("setup", None)
    assert store.load(owner) == newer


def test_damaged_practice_starts_afresh_and_says_so(players):
    play(players, 1, name1="Ada")
    store, owner = store_of(players)
    store.save(
        owner, Change(store.load(owner), store.load(owner), DAY, replaced={"practice": b"?"})
    )
    assert "practice record is damaged" in players.look("/practice").notice
    assert (players.practise("stay").notice, players.look().state) == (None, "over")


def lose_rounds(settings):
    if url := settings.get("REDIS_URL"):
        redis = Redis.from_url(url)
        redis.delete(*redis.keys("blackjack:rounds-*"))
        return
    with closing(sqlite3.connect(settings["DATA_DIR"] / "tables.sqlite3")) as db, db:
        db.execute("DELETE FROM logs WHERE log LIKE 'rounds-%'")


def test_rounds_played_after_a_log_was_lost_can_be_read(players, store_settings, monkeypatch):
    monkeypatch.setattr(history, "_BATCH", 4)
    play(players, 15, name1="Ada")
    lose_rounds(store_settings)
    play(players, 6)
    export = players.client.get("/history.json").json
    assert [round["number"] for round in export["rounds"]] == list(range(16, 22))
    assert export["unreadable_rounds"] == list(range(1, 16))
    assert sum("its rounds are missing" in line for _, line in report(export)) == 15
    assert len(players.look("/verify").soup.select(".passed")) == 5
    assert "cannot be read" in players.look("/verify?page=2").text('[data-shoe="15"]')


def test_forgetting_a_game_breaks_off_its_export(players, monkeypatch):
    monkeypatch.setattr(history, "_BATCH", 1)
    monkeypatch.setattr("hotseat_blackjack.web.history.exports._PIECES_PER_CHUNK", 1)
    play(players, 3, name1="Ada")
    under_way = players.client.get("/history.json")
    players.forget(players.games()[0])
    with pytest.raises(ConnectionAbortedError):
        under_way.get_data()


def test_kept_games_are_renewed_though_redis_lost_the_set_of_their_names(redis_server):
    config = {"REDIS_URL": redis_server.url, "PERMANENT_SESSION_LIFETIME": 1_000_000}
    players = Players(create_app(config).test_client())
    for name in ("Ada", "Bo"):
        play(players, 1, name1=name)
    redis = Redis.from_url(redis_server.url)
    keys = [key for key in redis.scan_iter() if b":rate:" not in key]
    for key in keys:
        redis.expire(key, 60)
    redis.delete(*redis.keys("blackjack:logs:*"))
    players.play_again()
    assert (len(keys), min(map(redis.ttl, keys)) > 999_000) == (9, True)
