import signal
import subprocess
from importlib.metadata import version

import pytest

from helpers.players import Players
from helpers.servers import BLACKJACK, environment


def run(*arguments, **settings):
    command = [BLACKJACK, *arguments]
    return subprocess.run(
        command, env=environment(**settings), capture_output=True, text=True, timeout=60
    )


def test_help_and_version():
    assert "serve" in run("--help").stdout
    assert version("hotseat-blackjack") in run("--version").stdout


@pytest.mark.parametrize("ctrl_c", [False, True])
def test_it_prints_its_address_serves_a_round_and_stops_cleanly(make_server, ctrl_c):
    server = make_server(workers=2).start()
    players = Players(server.client())
    players.start()
    assert players.finish_round().state == "over"
    if ctrl_c:
        server.signal(signal.SIGINT)
    else:
        server.process.terminate()
    assert server.process.wait(20) == 0
    [line] = server.log.read_text().splitlines()
    assert f"http://127.0.0.1:{server.port}" in line
    server.start()
    assert players.look().state == "over"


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
