"""Damage costs only what was damaged."""

import json
import sqlite3
import zlib
from contextlib import closing
from datetime import timedelta

import pytest
from redis import Redis

from helpers.guests import browser_beside
from hotseat_blackjack import create_app
from hotseat_blackjack.check import report
from hotseat_blackjack.store import history
from hotseat_blackjack.store.base import Write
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
    assert store.save(owner, Write(store.load(owner), spoiled, DAY))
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
def test_a_damaged_session_loses_only_the_round_in_play(players, spoil):
    players.look("/practice")
    players.practise("stay")
    for name in ("Ada", "Bo", "Cy"):
        players.look()
        play(players, 2, name1=name)
    games, export = players.games(), players.client.get("/history.json").json
    spoiled = spoil_session(players, spoil)

    for path in ("/", "/new", "/rules", "/history", "/verify", "/games"):
        assert "The table is damaged" in players.look(path).notice
    assert [players.look(f"/history.{kind}").status for kind in ("csv", "json")] == [500, 500]
    assert players.hit().state == "setup"
    assert players.games() == games
    assert players.resume(games[0]).notice is None
    assert players.client.get("/history.json").json == export
    assert players.look("/practice").field("turn") == "1"
    store, owner = store_of(players)
    assert store.read_log(owner, "damaged", range(9)) == {0: spoiled}


@pytest.mark.parametrize("digit", b"0356")
def test_a_damaged_format_number_is_told_by_the_checksum(players, digit):
    play(players, 2, name1="Ada")
    before = players.page.values("data-card")
    spoil_session(players, lambda value: value.replace(b'"format":4', b'"format":%c' % digit))
    assert players.look().values("data-card") == before


def test_going_on_after_damage_keeps_the_matches_won(seated):
    players = seated("AK", "T9", "T7", match=1)
    assert players.rematch().text(".highlights dd") == "Ada 2"
    spoil_session(players, lambda value: b"?")
    assert players.resume(players.games()[0]).text(".highlights dd") == "Ada 2"


def from_a_later_release(value):
    envelope = json.loads(value)
    body = json.dumps(envelope["body"], separators=(",", ":")).encode()
    return b'{"format":5,"crc32":%d,"body":%s}' % (zlib.crc32(body, 5), body)


def test_starting_again_after_a_rollback_keeps_the_other_games_and_practice(players):
    players.look("/practice")
    players.practise("stay")
    play(players, 1, name1="Ada")
    games, (store, owner) = players.games(), store_of(players)
    names = ["games", "learners", f"game-{games[0]}", *store.log_names(owner, "learner-")]
    originals = {name: spoil_value(players, name, from_a_later_release) for name in names}
    newer = spoil_session(players, from_a_later_release)
    for path in ("/", "/new", "/rules", "/history", "/verify"):
        assert "newer version" in players.look(path).notice
    players.look("/practice")
    assert players.practise("stay").status == 500
    assert store.load(owner) == newer

    assert players.start().notice is None
    players.look("/practice?name=Cy")
    players.practise("stay")
    for name in names[2:]:  # as the later release can read them again
        spoil_value(players, name, lambda _, name=name: originals[name])
    assert players.games()[1:] == games
    assert players.look("/practice?name=Player 1").field("turn") == "1"


def spoil_value(players, name, spoil=lambda value: b"?"):
    """Returns the value as it was."""
    store, owner = store_of(players)
    session, value = store.load(owner), store.read_log(owner, name, range(1))[0]
    assert store.save(owner, Write(session, session, DAY, replaced={name: spoil(value)}))
    return value


def practising(players, *names):
    for name in names:
        players.look(f"/practice?name={name}")
        players.practise("stay")


def test_a_damaged_learner_costs_that_learner_alone(players):
    practising(players, "Ada")
    store, owner = store_of(players)
    spoil_value(players, *store.log_names(owner, "learner-"))
    practising(players, "Bo")
    for path in ("/practice", "/practice/count", "/strategy"):
        assert "practice record is damaged" in players.look(f"{path}?name=Ada").notice
    practising(players, "Ada")
    assert players.page.notice is None
    assert players.look("/practice?name=Bo").field("turn") == "1"


def test_a_damaged_list_is_made_again(players):
    practising(players, "Ada", "Bo")
    for name in ("Ada", "Bo"):
        players.look()
        play(players, 1, name1=name)
    games = players.games()
    for name in ("games", "learners"):
        spoil_value(players, name)
    assert players.games() == games
    assert players.look("/practice?name=Ada").field("turn") == "1"


def test_a_damaged_code_works_again_once_it_is_shown(players):
    players.start()
    code, (store, _) = players.invite(), store_of(players)
    store.save(f"code:{code}", Write(store.load(f"code:{code}"), b"?", DAY))
    assert players.look("/invite").values("data-code") == [code]
    assert browser_beside(players).look(f"/at/{code}").status == 200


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
    assert (len(keys), min(map(redis.ttl, keys)) > 999_000) == (12, True)
