import gc
import os
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest
from click.testing import CliRunner
from redis import Redis

from helpers.scale import scaled
from hotseat_blackjack import cli, create_app
from hotseat_blackjack.store.base import Write
from hotseat_blackjack.store.format import CodeEntry, encode
from hotseat_blackjack.store.redis import RedisStore
from hotseat_blackjack.store.redis_backups import RedisGames
from hotseat_blackjack.testing import Players

FIXTURES = Path(__file__).parent.parent / "fixtures"
DAY = timedelta(days=1)


def blackjack(*arguments, folder, typed=None, **env):
    env |= {"BLACKJACK_DATA_DIR": str(folder)}
    return CliRunner().invoke(cli.blackjack, list(map(str, arguments)), typed, env)


def run_on(settings, *arguments, typed=None):
    env = {f"BLACKJACK_{name}": str(value) for name, value in settings.items()}
    return blackjack(*arguments, folder=settings.get("DATA_DIR", ""), typed=typed, **env)


@pytest.fixture
def target(store_settings, tmp_path):
    """The settings of an empty store, of each kind."""
    return store_settings | {"DATA_DIR": tmp_path / "new"}


@pytest.fixture
def on_redis(redis_server):
    return {"REDIS_URL": redis_server.url}


@pytest.fixture
def backup(seated, tmp_path):
    """A backup, made during play, of a finished round; and the cookie that opens it."""
    players = seated("AK", "T9", "T7")
    result = blackjack("backup", tmp_path / "backup", folder=tmp_path / "data")
    assert (result.exit_code, "1 browser" in result.output) == (0, True)
    players.play_again()
    return tmp_path / "backup", players.client.get_cookie("blackjack").value


def heading_in(folder, cookie, url=None):
    players = Players(create_app({"DATA_DIR": folder, "REDIS_URL": url}).test_client())
    players.client.set_cookie("blackjack", cookie)
    heading = players.look().text("h1")
    del players
    gc.collect()  # the app, and with it the server's hold on the folder
    return heading


def test_a_backup_is_private_and_restores_into_a_new_folder(backup, tmp_path):
    file, cookie = backup
    assert os.name == "nt" or file.stat().st_mode & 0o777 == 0o600
    assert blackjack("restore", file, folder=tmp_path / "new").exit_code == 0
    assert heading_in(tmp_path / "new", cookie) == "Round 1"


def test_existing_games_are_replaced_only_when_that_is_confirmed(backup, tmp_path):
    (file, cookie), folder = backup, tmp_path / "data"
    gc.collect()
    for typed in ("", "n\n"):
        assert blackjack("restore", file, folder=folder, typed=typed).exit_code == 1
    assert heading_in(folder, cookie) == "Round 2"
    assert blackjack("restore", file, folder=folder, typed="y\n").exit_code == 0
    assert heading_in(folder, cookie) == "Round 1"


def test_restore_refuses_while_a_server_has_the_folder_even_an_idle_one(backup, make_app, tmp_path):
    server = make_app(DATA_DIR=tmp_path / "served")
    result = blackjack("restore", backup[0], "--yes", folder=server.config["DATA_DIR"])
    assert (result.exit_code, "Stop it first" in result.output) == (1, True)


@pytest.mark.parametrize(
    "spoil", [lambda _: b"", lambda _: b"junk" * 999, lambda whole: whole[: len(whole) // 2]]
)
def test_restore_checks_the_file_first(backup, tmp_path, spoil):
    backup[0].write_bytes(spoil(backup[0].read_bytes()))
    result = blackjack("restore", backup[0], "--yes", folder=tmp_path / "new")
    assert (result.exit_code, "is not a whole backup" in result.output) == (1, True)
    assert not (tmp_path / "new").exists()


def change_a_letter(file, text):
    """The last letter of `text` becomes the next one."""
    whole = file.read_bytes()
    at = whole.index(text) + len(text) - 1
    file.write_bytes(whole[:at] + bytes([whole[at] + 1]) + whole[at + 1 :])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b'"Ada', "1 stored value with a wrong checksum"),
        (b'"by_player', "1 stored value with a wrong checksum"),
        (b'"crc32', "1 stored value"),
        (b"standings-", "a log's name"),
        (b"id INTEGER PRIMARY", "the file's structure"),
        (None, "a session's id"),
    ],
)
def test_one_changed_letter_is_refused_and_the_good_games_stay(backup, tmp_path, text, cause):
    (file, cookie), folder = backup, tmp_path / "data"
    gc.collect()
    change_a_letter(file, text or cookie.encode())
    result = blackjack("restore", file, "--yes", folder=folder)
    assert (result.exit_code, cause in result.output) == (1, True)
    assert heading_in(folder, cookie) == "Round 2"


@pytest.mark.parametrize("text", [b'"by_player', b"standings-"])
def test_a_damaged_store_is_backed_up_with_exit_1_and_a_way_through(backup, tmp_path, text, target):
    (_, cookie), folder, file = backup, tmp_path / "data", tmp_path / "second"
    gc.collect()
    change_a_letter(folder / "tables.sqlite3", text)
    made = blackjack("backup", file, folder=folder)
    assert (made.exit_code, "--allow-damage" in made.stderr) == (1, True)
    refused = run_on(target, "restore", file)
    assert (refused.exit_code, "--allow-damage" in refused.stderr) == (1, True)
    assert run_on(target, "restore", file, "--allow-damage").exit_code == 0
    assert heading_in(target["DATA_DIR"], cookie, target.get("REDIS_URL")) == "Round 2"


def test_values_that_were_set_aside_as_damaged_spoil_no_backup(backup, tmp_path):
    with closing(sqlite3.connect(backup[0])) as db, db:
        db.execute("INSERT INTO logs SELECT id, 'damaged', 0, 'junk' FROM tables")
    result = blackjack("restore", backup[0], folder=tmp_path / "new")
    assert (result.exit_code, result.stderr) == (0, "")


@pytest.mark.parametrize(
    "sample", sorted(FIXTURES.rglob("sqlite.sql"))[:: scaled(3, 1)], ids=lambda p: p.parent.name
)
def test_what_every_release_stored_is_restored(sample, tmp_path, target):
    with closing(sqlite3.connect(tmp_path / "backup")) as db:
        db.executescript(sample.read_text("utf-8"))
    result = run_on(target, "restore", tmp_path / "backup")
    assert (result.exit_code, result.stderr) == (0, "")
    assert run_on(target, "backup", tmp_path / "again").exit_code == 0
    assert contents(tmp_path / "again") == contents(tmp_path / "backup") != {}


def test_a_wrong_folder_or_a_taken_name_makes_no_backup(backup, tmp_path):
    wrong = blackjack("backup", tmp_path / "second", folder=tmp_path)
    assert (wrong.exit_code, "there is no file tables.sqlite3" in wrong.output) == (1, True)
    assert not (tmp_path / "second").exists()
    before = backup[0].read_bytes()
    assert "File exists" in blackjack("backup", backup[0], folder=tmp_path / "data").output
    assert backup[0].read_bytes() == before


def contents(file):
    """Each session's value and log entries."""
    query = """SELECT session, CAST(value AS BLOB), log, position, CAST(entry AS BLOB)
        FROM tables LEFT JOIN logs ON owner = id"""
    with closing(sqlite3.connect(file)) as db:
        return {(id, log, at): (value, entry) for id, value, log, at, entry in db.execute(query)}


def sound(number):
    """A value with a good checksum."""
    return encode(CodeEntry(str(number)))


def grow(store, times, log="log"):
    for _ in range(times):
        number = store.log_length("t", log)
        store.save("t", Write(store.load("t"), sound(number), DAY, {log: sound(number)}))


def test_a_game_moves_to_redis_and_back_and_play_goes_on(backup, on_redis, tmp_path):
    file, cookie = backup
    assert run_on(on_redis, "restore", file).exit_code == 0
    players = Players(create_app(on_redis).test_client())
    players.client.set_cookie("blackjack", cookie)
    players.look()
    players.play_again()
    players.client.get("/healthz")  # its trial save is no game, and no damage
    made = run_on(on_redis, "backup", tmp_path / "second")
    assert (made.exit_code, "1 browser from Redis" in made.output) == (0, True)
    assert blackjack("restore", tmp_path / "second", folder=tmp_path / "new").exit_code == 0
    assert heading_in(tmp_path / "new", cookie) == "Round 2"


def test_times_of_expiry_and_codes_pass_through_redis(on_redis, tmp_path):
    store, client = RedisStore(on_redis["REDIS_URL"], True), Redis.from_url(on_redis["REDIS_URL"])
    store.save("t", Write(None, sound(1), 3 * DAY, {"log": sound(2)}))
    store.save("code:ABC", Write(None, sound(3), DAY))
    run_on(on_redis, "backup", tmp_path / "copy")
    client.flushall()
    run_on(on_redis, "restore", tmp_path / "copy")
    days = {key.decode(): round(client.ttl(key) / 86_400, 2) for key in client.scan_iter()}
    assert days == {
        **{f"blackjack:{name}:t": 3 for name in ("table", "logs", "log")},
        **{f"blackjack:{name}:code:ABC": 1 for name in ("table", "logs")},
    }


@pytest.mark.parametrize("meanwhile", ["played", "forgotten"])
def test_a_browser_that_changes_while_it_is_copied_stays_whole(
    on_redis, tmp_path, monkeypatch, meanwhile
):
    store = RedisStore(on_redis["REDIS_URL"], True)
    grow(store, 3)
    expected = {("t", "log", n): (sound(2), sound(n)) for n in range(3)}
    if meanwhile == "forgotten":
        expected = {("t", None, None): (sound("gone"), None)}

    def interrupted(*arguments, entries=RedisGames._entries):
        if meanwhile == "forgotten":
            store.save("t", Write(store.load("t"), sound("gone"), DAY, removed=["log"]))
        else:
            grow(store, 1)
        return entries(*arguments)

    monkeypatch.setattr(RedisGames, "_entries", interrupted)
    assert run_on(on_redis, "backup", tmp_path / "copy").exit_code == 0
    assert contents(tmp_path / "copy") == expected


def test_thousands_of_logs_and_a_long_one_are_copied_even_if_their_list_is_lost(
    on_redis, redis_server, tmp_path
):
    store = RedisStore(on_redis["REDIS_URL"], True)
    store.save("t", Write(None, sound(0), DAY, {f"log-{n}": sound(n) for n in range(4200)}))
    Redis.from_url(redis_server.url).rpush("blackjack:long:t", *map(sound, range(1200)))
    redis_server.command("DEL blackjack:logs:t")
    run_on(on_redis, "backup", tmp_path / "copy")
    assert run_on(on_redis, "restore", tmp_path / "copy", "--yes").exit_code == 0
    assert len(store.log_names("t", "")) == 4201
    assert list(store.read_log("t", "long", range(2000)).values()) == list(map(sound, range(1200)))


def test_damage_in_redis_is_copied_with_exit_1(on_redis, tmp_path):
    RedisStore(on_redis["REDIS_URL"], True).save("t", Write(None, b"junk", DAY))
    assert run_on(on_redis, "backup", tmp_path / "copy").exit_code == 1
    assert contents(tmp_path / "copy") == {("t", None, None): (b"junk", None)}


def test_games_in_redis_are_replaced_when_confirmed_and_other_keys_stay(backup, on_redis):
    store, client = RedisStore(on_redis["REDIS_URL"], True), Redis.from_url(on_redis["REDIS_URL"])
    grow(store, 1)
    client.set("another program's", "kept")
    assert run_on(on_redis, "restore", backup[0], typed="n\n").exit_code == 1
    assert store.load("t") == sound(0)
    assert run_on(on_redis, "restore", backup[0], typed="y\n").exit_code == 0
    assert client.keys("*:t") == []
    assert client.get("another program's") == b"kept"


def test_a_restore_that_does_not_fit_leaves_redis_as_it_was(backup, on_redis):
    client = Redis.from_url(on_redis["REDIS_URL"])
    grow(RedisStore(on_redis["REDIS_URL"], True), 1)
    before = set(client.keys())
    with closing(sqlite3.connect(backup[0])) as db, db:
        rows = ((f"log-{n}", sound("x" * 5000)) for n in range(1000))
        db.executemany("INSERT INTO logs SELECT id, ?, 0, ? FROM tables", rows)
    client.config_set("maxmemory", client.info()["used_memory"] + 1_000_000)
    result = run_on(on_redis, "restore", backup[0], "--yes")
    assert (result.exit_code, "maxmemory" in result.output) == (1, True)
    assert backup[1] not in result.output
    assert set(client.keys()) == before


def test_a_history_that_was_being_deleted_does_not_come_back(backup, on_redis):
    with closing(sqlite3.connect(backup[0])) as db, db:
        db.execute("INSERT INTO logs SELECT id, 'old', 0, ? FROM tables", [sound(0)])
        db.execute("INSERT INTO removed_logs SELECT id, 'old' FROM tables")
    assert run_on(on_redis, "restore", backup[0]).exit_code == 0
    assert Redis.from_url(on_redis["REDIS_URL"]).keys("*:old:*") == []


def test_an_unsafe_redis_is_backed_up_but_not_restored_into(
    backup, on_redis, redis_server, tmp_path
):
    assert run_on(on_redis, "restore", backup[0]).exit_code == 0
    redis_server.command("CONFIG SET appendonly no")
    assert run_on(on_redis, "backup", tmp_path / "copy").exit_code == 0
    redis_server.command("FLUSHALL")
    refused = run_on(on_redis, "restore", tmp_path / "copy")
    assert (refused.exit_code, "--appendonly yes" in refused.output) == (1, True)
    assert run_on(on_redis | {"REDIS_CHECK": "off"}, "restore", tmp_path / "copy").exit_code == 0


def test_a_redis_that_is_down_leaves_no_file(on_redis, redis_server, tmp_path):
    redis_server.kill()
    result = run_on(on_redis, "backup", tmp_path / "copy")
    assert (result.exit_code, "Cannot back up Redis" in result.output) == (1, True)
    assert not (tmp_path / "copy").exists()


def test_a_backup_passes_through_a_pipe(backup, target, tmp_path):
    piped = blackjack("backup", "-", folder=tmp_path / "data").stdout_bytes
    assert run_on(target, "restore", "-", typed=piped).exit_code == 0
    assert "Add --yes" in run_on(target, "restore", "-", typed=piped).output
    assert heading_in(target["DATA_DIR"], backup[1], target.get("REDIS_URL")) == "Round 2"
