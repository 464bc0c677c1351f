import gc
import os

import pytest
from click.testing import CliRunner

from hotseat_blackjack import cli, create_app
from hotseat_blackjack.testing import Players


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
