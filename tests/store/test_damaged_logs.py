"""One lost or altered entry is named, and spoils no other."""

import sqlite3
from contextlib import closing

import pytest
from redis import Redis

from hotseat_blackjack import create_app
from hotseat_blackjack.check import report
from hotseat_blackjack.testing import Players

SPOILS = {"lost": None, "junk": b"junk", "altered": (b'"number":', b'"number":1')}


def spoil(settings, log, position, how):
    def spoiled(entry):
        return entry.replace(*how, 1) if isinstance(how, tuple) else how

    if url := settings.get("REDIS_URL"):
        redis = Redis.from_url(url)
        [key] = redis.keys(f"blackjack:{log}-*")
        entry = redis.lindex(key, position)
        redis.lset(key, position, spoiled(entry)) if how else redis.lrem(key, 1, entry)
        return
    with closing(sqlite3.connect(settings["DATA_DIR"] / "tables.sqlite3")) as db, db:
        where = f"WHERE log LIKE '{log}-%' AND position = {position}"
        [(entry,)] = db.execute(f"SELECT entry FROM logs {where}")
        if how:
            db.execute(f"UPDATE logs SET entry = ? {where}", (spoiled(entry),))
        else:
            db.execute(f"DELETE FROM logs {where}")


@pytest.mark.parametrize("how", SPOILS.values(), ids=SPOILS)
def test_the_gap_is_named_and_the_rest_stays_readable(store_settings, how):
    players = Players(create_app(store_settings).test_client())
    players.start(seats=1)
    for number in range(1, 14):
        players.finish_round()
        if number == 12:
            spoil(store_settings, "rounds", 1, how)
            spoil(store_settings, "shoes", 3, how)
            spoil(store_settings, "standings", 11, how)
        if number < 13:
            players.play_again()

    export = players.client.get("/history.json").json
    assert [round["number"] for round in export["rounds"]] == [1, *range(3, 14)]
    assert (export["unreadable_rounds"], export["unreadable_shoes"]) == ([2], [4])
    assert (False, "Round 2 is missing.") in report(export)
    assert "\r\n2,,,,,,,unreadable" in players.client.get("/history.csv").text

    assert players.look("/history").text().count("cannot be read") == 1
    assert "after these rounds: 12." in players.page.text(".chart")
    assert players.page.values("data-round") == [str(n) for n in range(13, 3, -1)]
    assert "cannot be read" in players.look("/history?page=2").text('[data-round="2"]')
    assert len(players.look("/verify").soup.select(".passed")) == 5
    assert "cannot be read" in players.look("/verify?page=2").text('[data-shoe="4"]')
    assert "Round 2 cannot be read" in players.look("/verify?page=3").text('[data-shoe="2"]')
    assert len(players.page.soup.select(".passed")) == 2
