"""Reading needs no writing: a full disk, and a folder that is read-only."""

import os
import resource
import signal
import sqlite3
import subprocess
from contextlib import closing

import pytest

from helpers.servers import BLACKJACK, environment, wait_until
from hotseat_blackjack.store.database import open_to_read
from hotseat_blackjack.testing import Players

pytestmark = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")

FULL_DISK = ["prlimit", "--fsize=4096:"]
# Without this capability, even root has to respect a file's mode.
ORDINARY_USER = [] if os.getuid() else ["setpriv", "--bounding-set=-dac_override"]
STOPS = pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL], ids=["stopped", "killed"])


@pytest.fixture
def played(make_server):
    """Leaves a hand in the data folder, and returns the cookie that opens it."""

    def play(stop):
        server = make_server(STACKED_CARDS="2S TS TH 3S 9S 7S 4H").start()
        players = Players(server.client())
        players.start()
        server.signal(stop)
        server.process.wait(20)
        return players.client.get_cookie("blackjack").value

    return play


def blackjack(*arguments, folder):
    command = [*ORDINARY_USER, BLACKJACK, *arguments]
    env = environment(DATA_DIR=folder)
    result = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)
    return result.stdout + result.stderr


def make_read_only(folder):
    for path in folder.iterdir():
        path.chmod(0o400)
    folder.chmod(0o500)


@STOPS
def test_after_a_restart_on_a_full_disk_pages_are_read_and_saving_resumes(
    played, make_server, stop
):
    cookie = played(stop)
    server = make_server(wrapper=FULL_DISK).launch()
    players = Players(server.client())
    wait_until(lambda: players.client.get("/healthz").status_code == 503)
    players.client.set_cookie("blackjack", cookie)
    assert players.look().cards(1) == ["2S", "3S"]
    assert players.hit().status == 503
    assert players.look().cards(1) == ["2S", "3S"]
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert players.hit().cards(1) == ["2S", "3S", "4H"]
    assert server.is_ready()


@STOPS
def test_a_read_only_folder_is_backed_up_and_restored_from(played, tmp_path, stop):
    played(stop)
    data = tmp_path / "data"
    make_read_only(data)
    assert "Copied the games of 1 browser" in blackjack("backup", tmp_path / "copy", folder=data)
    restored = blackjack("restore", data / "tables.sqlite3", folder=tmp_path / "new")
    assert "Restored the games of 1 browser" in restored


def test_moves_that_cannot_be_read_are_named_rather_than_left_out(played, tmp_path):
    played(signal.SIGKILL)
    data = tmp_path / "data"
    (data / "tables.sqlite3-shm").unlink()
    make_read_only(data)
    said = blackjack("restore", data / "tables.sqlite3", folder=tmp_path / "new")
    assert said.startswith("Error: Cannot read")
    assert "read-only folder" in said


def test_a_file_that_changes_while_it_is_read_without_a_lock_is_not_trusted(tmp_path):
    path = tmp_path / "tables.sqlite3"
    with closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA journal_mode = WAL; CREATE TABLE tables (id)")
    (tmp_path / "tables.sqlite3-shm").symlink_to(tmp_path / "nowhere" / "shm")
    with pytest.raises(sqlite3.OperationalError, match="changed"), open_to_read(path):
        os.utime(path, (0, 0))
