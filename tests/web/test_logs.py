"""No log shows an invitation's code."""

import logging
import threading
from contextlib import closing
from http.client import HTTPConnection

import pytest
from werkzeug.serving import make_server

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
