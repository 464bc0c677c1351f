"""What `blackjack serve` does with awkward connections, on its own server in a thread."""

import http.client
import resource
import socket
import threading
from contextlib import ExitStack, closing

import psutil
import pytest
from waitress import wasyncore

from helpers.servers import http_client, wait_until
from hotseat_blackjack.cli import workers
from hotseat_blackjack.store.base import StoreError
from hotseat_blackjack.testing import Players

UPLOAD = b"POST /hit HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n"
DOWNLOAD = b"GET /large HTTP/1.1\r\nHost: localhost\r\n\r\n"


@pytest.fixture
def serve(make_app, request):
    def start():
        app = make_app()
        app.add_url_rule("/large", view_func=lambda: (b"x" * 60_000 for _ in range(10)))
        listener = socket.create_server(("127.0.0.1", 0))
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        server = workers.make_server(app, listener)
        threading.Thread(target=server.run, daemon=True).start()
        request.addfinalizer(server.task_dispatcher.shutdown)
        request.addfinalizer(
            lambda: server.trigger.pull_trigger(lambda: wasyncore.close_all(server._map))
        )
        return server, listener.getsockname()[1]

    return start


@pytest.fixture
def stall():
    """Sends a request, and then neither sends nor reads."""

    def connect(port, sent):
        connection = opened.enter_context(socket.socket())
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        connection.connect(("127.0.0.1", port))
        connection.sendall(sent)

    with ExitStack() as opened:
        yield connect


def test_players_are_answered_among_200_stalled_uploads_and_20_stalled_downloads(serve, stall):
    server, port = serve()
    for sent in [UPLOAD] * 200 + [DOWNLOAD] * 20:
        stall(port, sent)
    players = Players(http_client(port))
    players.start()
    assert players.finish_round().state == "over"
    assert len(server.active_channels) >= 220


@pytest.mark.skipif(not hasattr(socket, "TCP_USER_TIMEOUT"), reason="needs Linux")
def test_stalled_and_idle_connections_are_closed(serve, stall, monkeypatch):
    monkeypatch.setattr(workers, "IDLE_SECONDS", 1)
    server, port = serve()
    for sent in (b"", b"GET / HT", UPLOAD, DOWNLOAD):
        stall(port, sent)
    wait_until(lambda: len(server.active_channels) == 4)
    wait_until(lambda: not server.active_channels)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_low_limit_on_open_files_is_raised(make_server, stall):
    server = make_server(wrapper=["prlimit", "--nofile=256:"]).start()
    for _ in range(300):
        stall(server.port, UPLOAD)
    assert server.is_ready()


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_under_a_limit_that_cannot_be_raised_connections_leave_files_to_spare(make_server, stall):
    server = make_server(wrapper=["prlimit", "--nofile=256"]).start()
    for _ in range(300):
        stall(server.port, UPLOAD)
    wait_until(lambda: "reached the connection limit" in server.log.read_text(), seconds=5)
    assert psutil.Process(server.process.pid).num_fds() < 256 / 3


def get(port, path, cookie):
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=20)) as connection:
        connection.request("GET", path, headers={"Cookie": cookie.encode()})
        return connection.getresponse().read().decode()


def test_a_neighbours_cookie_in_any_script_does_not_hide_the_table(serve):
    _, port = serve()
    players = Players(http_client(port))
    players.start(rules="casino")
    own = players.client.get_cookie("blackjack").value
    assert 'data-state="betting"' in get(port, "/", f"city=Zürich; blackjack={own}")


def test_an_export_that_fails_part_way_is_broken_off(serve, monkeypatch):
    def fail(table):
        yield from (b"{", b'"rounds"', b":")
        raise StoreError("down")

    monkeypatch.setattr("hotseat_blackjack.web.history.routes.json_export", fail)
    with pytest.raises(http.client.IncompleteRead):
        get(serve()[1], "/history.json", "")
