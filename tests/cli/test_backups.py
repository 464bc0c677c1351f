import gc
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from hotseat_blackjack import cli, create_app
from hotseat_blackjack.store.format import FORMAT
from hotseat_blackjack.testing import Players

FIXTURES = Path(__file__).parent.parent / "fixtures"


def blackjack(*arguments, folder, typed=None, **env):
    env |= {"BLACKJACK_DATA_DIR": str(folder)}
    return CliRunner().invoke(cli.blackjack, list(map(str, arguments)), typed, env)


@pytest.fixture
def backup(seated, tmp_path):
    """A backup, made during play, of a finished round; and the cookie that opens it."""
    players = seated("AK", "T9", "T7")
    result = blackjack("backup", tmp_path / "backup", folder=tmp_path / "data")
    assert (result.exit_code, "1 browser" in result.output) == (0, True)
    players.play_again()
    return tmp_path / "backup", players.client.get_cookie("blackjack").value


def heading_in(folder, cookie):
    players = Players(create_app({"DATA_DIR": folder}).test_client())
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
        (b'{"format":%d' % FORMAT, "1 stored value in a later release's format"),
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
def test_a_damaged_store_is_backed_up_with_a_warning_and_a_way_through(backup, tmp_path, text):
    (_, cookie), folder, file = backup, tmp_path / "data", tmp_path / "second"
    gc.collect()
    change_a_letter(folder / "tables.sqlite3", text)
    made = blackjack("backup", file, folder=folder)
    assert (made.exit_code, "--allow-damage" in made.stderr) == (0, True)
    refused = blackjack("restore", file, folder=tmp_path / "new")
    assert (refused.exit_code, "--allow-damage" in refused.stderr) == (1, True)
    assert blackjack("restore", file, "--allow-damage", folder=tmp_path / "new").exit_code == 0
    assert heading_in(tmp_path / "new", cookie) == "Round 2"


def test_values_that_were_set_aside_as_damaged_spoil_no_backup(backup, tmp_path):
    with closing(sqlite3.connect(backup[0])) as db, db:
        db.execute("INSERT INTO logs SELECT id, 'damaged', 0, 'junk' FROM tables")
    result = blackjack("restore", backup[0], folder=tmp_path / "new")
    assert (result.exit_code, result.stderr) == (0, "")


@pytest.mark.parametrize(
    "sample", sorted(FIXTURES.rglob("sqlite.sql")), ids=lambda p: p.parent.name
)
def test_what_every_release_stored_is_restored(sample, tmp_path):
    with closing(sqlite3.connect(tmp_path / "backup")) as db:
        db.executescript(sample.read_text("utf-8"))
    result = blackjack("restore", tmp_path / "backup", folder=tmp_path / "new")
    assert (result.exit_code, result.stderr) == (0, "")


def test_a_wrong_folder_or_a_taken_name_makes_no_backup(backup, tmp_path):
    wrong = blackjack("backup", tmp_path / "second", folder=tmp_path)
    assert (wrong.exit_code, "there is no file tables.sqlite3" in wrong.output) == (1, True)
    assert not (tmp_path / "second").exists()
    before = backup[0].read_bytes()
    assert "File exists" in blackjack("backup", backup[0], folder=tmp_path / "data").output
    assert backup[0].read_bytes() == before


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_with_redis_both_point_to_its_tools(tmp_path, command):
    result = blackjack(command, "file", folder=tmp_path, BLACKJACK_REDIS_URL="redis://127.0.0.1")
    assert (result.exit_code, "redis-cli --rdb" in result.output) == (1, True)
