"""One suite for both stores."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest

from helpers.scale import scaled
from helpers.servers import wait_until
from hotseat_blackjack import create_app
from hotseat_blackjack.store import sweeping
from hotseat_blackjack.store.base import Write
from hotseat_blackjack.store.database import Database
from hotseat_blackjack.store.sqlite import SqliteStore
from hotseat_blackjack.testing import Players

DAY = timedelta(days=1)
STACKED = {"STACKED_CARDS": "2S TS TH 3S 9S 7S 2H 2D 2C 3H"}


@pytest.fixture
def app(store_settings):
    return create_app(store_settings | STACKED)


@pytest.fixture
def store(app):
    return app.session_interface.store


def change(expected, value, entry=None, lifetime=DAY, log="log", removed=()):
    return Write(expected, value, lifetime, {log: entry} if entry else {}, removed)


def log_of(store, session_id="t", log="log"):
    return list(store.read_log(session_id, log, range(10)).values())


def same_browser(players, app):
    other = Players(app.test_client())
    other.client.set_cookie("blackjack", players.client.get_cookie("blackjack").value)
    other.page = players.page
    return other


def test_a_save_needs_the_value_that_was_read(store):
    assert store.load("t") is None
    assert not store.save("t", change(b"never there", b"1"))
    assert store.save("t", change(None, b"1", b"first"))
    assert not store.save("t", change(None, b"2", b"lost"))
    assert not store.save("t", change(b"0", b"2", b"lost", removed=["log"]))
    assert (store.load("t"), log_of(store)) == (b"1", [b"first"])


def test_logs_grow_in_order_and_belong_to_one_table(store):
    store.save("other", change(None, b"1", b"theirs"))
    for value in range(4):
        store.save(
            "t", change(b"%d" % (value - 1) if value else None, b"%d" % value, b"e%d" % value)
        )
    assert store.read_log("t", "log", range(1, 3)) == {1: b"e1", 2: b"e2"}
    assert store.read_log("t", "log", range(0)) == store.read_log("t", "none", range(3)) == {}
    store.save("t", change(b"3", b"new", b"fresh", log="next", removed=["log"]))
    assert (log_of(store), log_of(store, log="next")) == ([], [b"fresh"])
    assert log_of(store, "other") == [b"theirs"]


def test_a_table_expires_with_its_logs_unless_it_is_played_on(store):
    for table_id in ("idle", "played"):
        store.save(table_id, change(None, b"1", b"entry", timedelta(seconds=2)))
    store.save("played", change(b"1", b"2"))
    wait_until(lambda: store.load("idle") is None)
    time.sleep(0.1)
    store.save("new", change(None, b"1"))
    assert (log_of(store, "idle"), log_of(store, "played")) == ([], [b"entry"])


def test_a_table_lasts_400_days_from_its_last_move(make_app, monkeypatch):
    players, start = Players(make_app(**STACKED).test_client()), time.time()

    def after(days):
        monkeypatch.setattr(time, "time", lambda: start + days * 86_400)
        return players.look().state

    players.start()
    assert after(399) == "playing"
    players.hit()
    assert (after(798), after(800)) == ("playing", "setup")


def test_expired_tables_leave_the_file(tmp_path):
    store = SqliteStore(tmp_path)
    store.save("old", change(None, b"1", b"entry", -DAY))
    store.save("new", change(None, b"1"))
    with closing(sqlite3.connect(tmp_path / "tables.sqlite3")) as db:
        assert db.execute("SELECT session FROM tables").fetchall() == [("new",)]
        assert db.execute("SELECT * FROM logs").fetchall() == []


def test_another_server_goes_on_with_the_same_table(app, store_settings):
    players = Players(app.test_client())
    players.start()
    before = players.hit().html
    assert same_browser(players, create_app(store_settings)).look().html == before


def test_simultaneous_posts_of_one_form_deal_one_card(app):
    players = Players(app.test_client())
    players.start()
    for cards in (3, 4, 5):
        tabs = [same_browser(players, app) for _ in range(8)]
        with ThreadPoolExecutor(8) as pool:
            pages = list(pool.map(Players.hit, tabs))
        assert sum(page.notice is None for page in pages) == 1
        assert len(players.look().cards(1)) == cards


def test_a_log_of_one_entry_is_replaced_or_deleted_with_the_save(store):
    for value, entry in enumerate([b"first", b"second", None]):
        expected = b"%d" % (value - 1) if value else None
        store.save("t", Write(expected, b"%d" % value, DAY, replaced={"game-a": entry}))
        assert log_of(store, log="game-a") == list(filter(None, [entry]))
        assert store.log_names("t", "game-") == (["game-a"] if entry else [])


@pytest.mark.parametrize("way", ["removed", "expired"])
def test_a_long_history_leaves_the_file_in_small_steps(tmp_path, monkeypatch, way):
    store, steps = SqliteStore(tmp_path), []
    store.save("t", change(None, b"1"))
    db = sqlite3.connect(tmp_path / "tables.sqlite3")
    with db:
        db.executemany("INSERT INTO logs VALUES (1, 'log', ?, '')", zip(range(2200)))
        db.execute("UPDATE tables SET expires = expires * ?", (way != "expired",))

    def counted_step(writer, step=sweeping._step):
        before = writer.total_changes
        is_more = step(writer)
        steps.append(writer.total_changes - before)
        return is_more

    monkeypatch.setattr(sweeping, "_step", counted_step)
    store.save("t", change(b"1", b"2", removed=["log"]))
    store.save("new", change(None, b"1"))
    with closing(db):
        wait_until(lambda: db.execute("SELECT count(*) FROM logs").fetchall() == [(0,)])
    assert max(steps) <= 501


def test_sqlite_syncs_every_commit(tmp_path, monkeypatch):
    monkeypatch.undo()  # conftest.py turns syncing off
    with closing(Database(tmp_path)) as database, database.writing() as db:
        assert db.execute("PRAGMA synchronous").fetchall() == [(2,)]  # FULL


@pytest.mark.parametrize(
    "text", ["--appendonly yes --appendfsync always", "PUBLIC_URL: ${BLACKJACK_PUBLIC_URL:-}"]
)
def test_compose_syncs_every_save_and_passes_the_public_address_on(text):
    assert text in (Path(__file__).parents[2] / "compose.yaml").read_text()


def test_a_read_does_not_wait_for_a_save_and_does_not_see_it_early(tmp_path):
    store = SqliteStore(tmp_path)
    store.save("t", change(None, b"1"))
    with store._database.writing() as db:
        db.execute("UPDATE tables SET value = '2'")
        assert store.load("t") == b"1"
    assert store.load("t") == b"2"


def test_thousands_of_logs_are_renewed_and_removed_in_one_save(store, store_settings):
    # Only Redis limits how many a script can take at once.
    many = 4200 if "REDIS_URL" in store_settings else scaled(600, 4200)
    names = [f"log-{number}" for number in range(many)]
    store.save("t", Write(None, b"1", DAY, replaced=dict.fromkeys(names, b"entry")))
    store.save("t", Write(b"1", b"2", 2 * DAY, all_logs=lambda: [*names, "never written"]))
    assert sorted(store.log_names("t", "")) == sorted(names)
    store.save("t", Write(b"2", b"3", 2 * DAY, removed=names[1:]))
    assert store.log_names("t", "") == names[:1]
