"""No log shows an invitation's code, or a traceback where nothing is at fault."""

import logging
import socket
import threading
from contextlib import closing
from http.client import HTTPConnection, HTTPException, IncompleteRead

import pytest
from waitress import wasyncore
from werkzeug.serving import make_server

from hotseat_blackjack.cli import workers
from hotseat_blackjack.store.base import StoreError
from hotseat_blackjack.store.stored_session import ConflictError

PATHS = ["/at/ACDEFH", "/at/acd%20efh", "/AT/ACDEFH/", "/at?code=ACD+EFH", "/at/?a=/&code=ACDEFH"]


def get(port, path):
    with closing(HTTPConnection("127.0.0.1", port, timeout=20)) as connection:
        connection.request("GET", path)
        connection.getresponse().read()


def has_no_code(log):
    return "acd" not in log.lower() and "efh" not in log.lower()


def test_the_request_log_of_flask_run(make_app, caplog):
    caplog.set_level(logging.INFO, "werkzeug")
    server = make_server("127.0.0.1", 0, make_app())
    thread = threading.Thread(target=server.serve_forever, args=(0.02,))
    thread.start()
    try:
        for path in [*PATHS, "/rules?rule_set=casino"]:
            get(server.port, path)
    finally:
        server.shutdown()
        thread.join()
    assert caplog.text.lower().count("get /at") == len(PATHS)
    assert "GET /rules?rule_set=casino HTTP/1.1" in caplog.text
    assert has_no_code(caplog.text)


def test_the_access_log(make_server):
    server = make_server(flags=["--access-log"]).start()
    for path in PATHS:
        get(server.port, path)
    log = server.log.read_text()
    assert "GET /at/... 404\n" in log
    assert has_no_code(log.partition("\n")[2])


@pytest.mark.parametrize("code", ["ACDEFH", "acd efh"])
def test_the_lines_about_an_exception(make_app, caplog, code):
    app = make_app()
    app.before_request(lambda: 1 / 0)
    assert app.test_client().get(f"/at/{code}").status_code == 500
    logging.getLogger("waitress").error(f"Exception while serving /at/{code}")
    assert caplog.messages == ["Exception on /at/... [GET]", "Exception while serving /at/..."]


FORGOTTEN = "An export was broken off, as its game was forgotten."


@pytest.fixture(params=["waitress", "flask run"])
def port(request, make_app):
    if request.param == "waitress":
        listener = socket.create_server(("127.0.0.1", 0))
        server = workers.make_server(make_app(), listener)
        threading.Thread(target=server.run, daemon=True).start()
        yield listener.getsockname()[1]
        server.task_dispatcher.shutdown()
        server.trigger.pull_trigger(lambda: wasyncore.close_all(server._map))
    else:
        server = make_server("127.0.0.1", 0, make_app(), threaded=True)
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server.port
        server.shutdown()


def fail_exports(monkeypatch, error, chunk):
    def export(history):
        yield from [chunk] * 3
        raise error

    for name in ("json_export", "xlsx_export"):
        monkeypatch.setattr(f"hotseat_blackjack.web.history.routes.{name}", export)


def complaints(caplog):
    records = [record for record in caplog.records if record.name != "waitress.queue"]
    return [(r.getMessage(), r.exc_info) for r in records if r.levelno >= logging.WARNING]


@pytest.mark.parametrize(
    ("error", "line"),
    [
        (ConflictError(), FORGOTTEN),
        (StoreError("down"), "An export was broken off, as the store failed: down"),
    ],
)
def test_an_export_that_is_broken_off_logs_one_line(port, monkeypatch, caplog, error, line):
    fail_exports(monkeypatch, error, b"[")
    with pytest.raises(IncompleteRead):
        get(port, "/history.json")
    assert complaints(caplog) == [(line, None)]


def test_a_game_forgotten_before_its_export_is_sent_is_not_found(players, monkeypatch, caplog):
    fail_exports(monkeypatch, ConflictError(), b"")
    assert players.client.get("/history.xlsx").status_code == 404
    assert complaints(caplog) == [(FORGOTTEN, None)]


def test_a_fault_in_an_export_keeps_its_traceback(port, monkeypatch, caplog):
    fail_exports(monkeypatch, ZeroDivisionError(), b"[")
    with pytest.raises(HTTPException):
        get(port, "/history.json")
    assert "Traceback" in caplog.text
