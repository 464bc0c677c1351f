import resource
import shutil
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from threading import Event

import pytest
from flask import session

from hotseat_blackjack import create_app
from hotseat_blackjack.store import database, redis
from hotseat_blackjack.store.base import StoreError
from hotseat_blackjack.store.fail_fast import FailFastStore
from hotseat_blackjack.store.redis import CLIENT_OPTIONS
from hotseat_blackjack.testing import Players
from hotseat_blackjack.web.http import static_url_path

STACKED = {"STACKED_CARDS": "2S TS TH 3S 9S 7S 4H"}


@contextmanager
def redis_down(server):
    server.kill()
    yield
    server.start()


@contextmanager
def redis_hung(server):
    server.signal(signal.SIGSTOP)
    yield
    server.signal(signal.SIGCONT)


@contextmanager
def redis_full(server):
    server.command("CONFIG SET maxmemory 1")
    yield
    server.command("CONFIG SET maxmemory 0")


@contextmanager
def sqlite_locked(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("BEGIN IMMEDIATE")
        yield


def play_through(app, outage, caplog):
    players = Players(app.test_client())
    before = players.start()
    with outage:
        page = players.hit()
        assert (page.status, page.text("h1")) == (503, "The tables cannot be reached")
        assert app.test_client().post("/new").status_code == 503
        assert players.client.get("/healthz").status_code == 503
        with players.client.get(f"{static_url_path()}/css/base.css") as stylesheet:
            assert stylesheet.status_code == 200
    assert players.look().html == before.html
    assert players.hit().cards(1) == ["2S", "3S", "4H"]
    assert players.client.get("/healthz").status_code == 200
    assert "The store failed" in caplog.text
    assert players.client.get_cookie("blackjack").value not in caplog.text


@pytest.mark.parametrize("outage", [redis_down, redis_hung, redis_full])
def test_play_goes_on_after_redis_fails(redis_server, outage, caplog, monkeypatch):
    monkeypatch.setitem(CLIENT_OPTIONS, "socket_timeout", CLIENT_OPTIONS["socket_timeout"] / 4)
    play_through(
        create_app(STACKED | {"REDIS_URL": redis_server.url}), outage(redis_server), caplog
    )


def test_play_goes_on_after_sqlite_was_locked(make_app, tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(database, "TIMEOUT_SECONDS", database.TIMEOUT_SECONDS / 10)
    play_through(make_app(**STACKED), sqlite_locked(tmp_path / "data" / "tables.sqlite3"), caplog)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_move_that_does_not_fit_on_the_disk_is_answered_503(make_server):
    server = make_server(**STACKED).start()
    players = Players(server.client())
    players.start()

    def limit_files_to(size):
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    limit_files_to(4096)
    assert players.hit().status == 503
    assert not server.is_ready()
    limit_files_to(resource.RLIM_INFINITY)
    assert server.is_ready()
    assert players.look().cards(1) == ["2S", "3S"]
    assert players.hit().cards(1) == ["2S", "3S", "4H"]


def test_a_file_that_is_no_database_is_a_503(make_app, tmp_path):
    app = make_app()
    (tmp_path / "data" / "tables.sqlite3").write_bytes(b"junk" * 999)
    assert app.test_client().post("/new").status_code == 503


def test_while_one_request_waits_on_a_failed_store_the_others_do_not():
    store, waiting, recovered = FailFastStore(None), Event(), Event()

    def fail():
        raise StoreError("down")

    def hang():
        waiting.set()
        recovered.wait(10)

    with pytest.raises(StoreError, match="down"):
        store.call(fail)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(store.call, hang)
        waiting.wait(10)
        with pytest.raises(StoreError, match="not recovered"):
            store.call(len, "ok")
        recovered.set()
    assert store.call(len, "ok") == 2


def test_a_deleted_data_folder_is_a_503_and_a_log_line(seated, tmp_path, caplog):
    players = seated("23", "T7")
    shutil.rmtree(tmp_path / "data")
    assert (players.hit().status, players.client.get("/healthz").status_code) == (503, 503)
    assert "was removed or replaced" in caplog.text


@pytest.mark.parametrize(
    ("rules", "statuses"),
    [
        ("~blackjack:* +@all", (303, 200)),
        ("~blackjack:* +@all -@dangerous", (303, 200)),
        ("~blackjack:table:* ~blackjack:check +@all", (503, 503)),
        ("~blackjack:[^r]* ~blackjack:ro* ~blackjack:re* +@all", (503, 503)),
        ("~* +@all -@scripting", (503, 503)),
    ],
)
def test_the_health_check_needs_what_a_new_game_needs(redis_server, rules, statuses):
    assert redis_server.command(f"ACL SETUSER game on >secret {rules}") == b"+OK\r\n"
    client = create_app(
        {"REDIS_URL": redis_server.url.replace("//", "//game:secret@")}
    ).test_client()
    assert (client.post("/new").status_code, client.get("/healthz").status_code) == statuses


def test_a_full_redis_still_exports(redis_server):
    players = Players(create_app({"REDIS_URL": redis_server.url}).test_client())
    players.start()
    players.finish_round()
    with redis_full(redis_server):
        assert len(players.client.get("/history.json").json["rounds"]) == 1


def test_values_that_a_full_store_cannot_save_are_a_503(redis_server):
    app = create_app({"REDIS_URL": redis_server.url})
    app.add_url_rule("/set", view_func=lambda: session.update(key=1) or "")
    players = Players(app.test_client())
    players.start()
    with redis_full(redis_server):
        pages = [players.start(turn="stale"), players.look("/set")]
    assert {(page.status, page.headers["Cache-Control"]) for page in pages} == {(503, "no-store")}


UNSAFE = pytest.mark.parametrize(
    ("setting", "cure"),
    [
        ("appendonly no", "--appendonly yes"),
        ("maxmemory-policy volatile-lru", "--maxmemory-policy noeviction"),
    ],
)


@UNSAFE
def test_a_redis_that_may_lose_games_is_refused_unless_the_check_is_off(
    redis_server, setting, cure
):
    redis_server.command(f"CONFIG SET {setting}")
    with pytest.raises(ValueError, match=f"{cure}.*REDIS_CHECK=off"):
        create_app({"REDIS_URL": redis_server.url})
    client = create_app({"REDIS_URL": redis_server.url, "REDIS_CHECK": "off"}).test_client()
    assert (client.post("/new").status_code, client.get("/healthz").status_code) == (303, 200)


@UNSAFE
def test_a_server_starts_without_redis_and_checks_it_later(redis_server, setting, cure, caplog):
    with redis_down(redis_server):
        client = create_app({"REDIS_URL": redis_server.url}).test_client()
    redis_server.command(f"CONFIG SET {setting}")
    assert (client.post("/new").status_code, client.get("/healthz").status_code) == (503, 503)
    assert cure in caplog.text
    redis_server.command("CONFIG SET appendonly yes")
    redis_server.command("CONFIG SET maxmemory-policy noeviction")
    assert (client.post("/new").status_code, client.get("/healthz").status_code) == (303, 200)


def test_the_health_check_sees_at_once_that_redis_has_become_unsafe(redis_server):
    client = create_app({"REDIS_URL": redis_server.url}).test_client()
    redis_server.command("CONFIG SET appendonly no")
    assert (client.get("/healthz").status_code, client.post("/new").status_code) == (503, 503)


def test_saves_check_redis_again_without_a_health_check(redis_server, monkeypatch):
    monkeypatch.setattr(redis, "_SECONDS_BETWEEN_CHECKS", 0)
    client = create_app({"REDIS_URL": redis_server.url}).test_client()
    redis_server.command("CONFIG SET appendonly no")
    assert client.post("/new").status_code == 503
