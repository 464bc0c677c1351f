import shutil
import signal
import subprocess
from importlib.metadata import version

import psutil
import pytest

from helpers.servers import BLACKJACK, environment, wait_until
from hotseat_blackjack import create_app
from hotseat_blackjack.testing import Players


def run(*arguments, **settings):
    command = [BLACKJACK, *arguments]
    return subprocess.run(
        command, env=environment(**settings), capture_output=True, text=True, timeout=60
    )


def test_help_and_version():
    assert "serve" in run("--help").stdout
    assert version("hotseat-blackjack") in run("--version").stdout


@pytest.mark.parametrize(
    ("how", "workers"),
    [("ctrl-c", 2), ("terminate", 2), ("terminate", 1), ("hang up", 1), ("hang up", 2)],
)
def test_it_says_where_it_serves_and_stops_with_a_whole_file(make_server, tmp_path, how, workers):
    server = make_server(workers=workers, wrapper=["env", "--default-signal=HUP"]).start()
    players = Players(server.client())
    players.start()
    assert players.finish_round().state == "over"
    if how == "terminate":
        server.process.terminate()
    else:
        server.signal(signal.SIGINT if how == "ctrl-c" else signal.SIGHUP)
    assert server.process.wait(20) == 0
    [line] = server.log.read_text().splitlines()
    assert f"http://127.0.0.1:{server.port}" in line
    assert str(tmp_path / "data") in line

    (tmp_path / "copy").mkdir()
    shutil.copy(tmp_path / "data" / "tables.sqlite3", tmp_path / "copy")
    copy = Players(create_app({"DATA_DIR": tmp_path / "copy"}).test_client())
    copy.client.set_cookie("blackjack", players.client.get_cookie("blackjack").value)
    assert copy.look().state == "over"


def test_under_nohup_it_outlives_the_terminal(make_server):
    server = make_server(wrapper=["nohup"]).start()
    server.signal(signal.SIGHUP)
    assert [server.is_ready() for _ in range(20)] == [True] * 20


def test_a_dead_worker_is_replaced_and_none_outlives_the_server(make_server):
    server = make_server(workers=2).start()

    def workers():
        children = psutil.Process(server.process.pid).children()
        return [child for child in children if "--multiprocessing-fork" in child.cmdline()]

    for worker in workers():
        worker.kill()
    wait_until(server.is_ready)
    server.process.kill()
    wait_until(server.port_is_free)


def test_the_access_log_holds_no_id_token_or_escape_code(make_server):
    server = make_server(flags=["--access-log"]).start()
    players = Players(server.client())
    token = players.start().field("turn")
    players.look(f"/%1b[2J?turn={token}".replace("%", "%25"))
    log = server.log.read_text()
    assert "127.0.0.1 POST /new 303\n" in log
    for secret in (players.client.get_cookie("blackjack").value, token, "\x1b"):
        assert secret not in log


def test_a_port_taken_by_another_blackjack_is_one_line(make_server, tmp_path):
    port = make_server().start().port
    result = run("serve", f"--port={port}", DATA_DIR=tmp_path)
    assert result.returncode == 1
    assert (
        result.stderr == f"Error: Cannot listen on 127.0.0.1 port {port}: Address already in use.\n"
    )


def test_an_unwritable_data_folder_is_one_line():
    result = run("serve", DATA_DIR=f"{__file__}/data")
    [line] = result.stderr.splitlines()
    assert result.returncode == 1
    assert "DATA_DIR is wrong: cannot write to the folder" in line
