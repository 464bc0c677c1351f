import compileall
import gc
import os
import shutil
from pathlib import Path

import pytest
from flask import Flask
from werkzeug.routing import Rule

from helpers.servers import GameServer, RedisServer
from helpers.shortcuts import CompiledTemplates, LazyPage, shared_url_builder
from helpers.tables import in_deal_order
from hotseat_blackjack import create_app, testing
from hotseat_blackjack.store import database
from hotseat_blackjack.testing import Players

# A process keeps the charts that it has worked out, so their readers go to one worker together.
CHART_READERS = {
    "test_chart",
    "test_chart_pages",
    "test_count_drills",
    "test_course",
    "test_counting_page",
    "test_learning",
    "test_own_record",
    "test_plays",
}


@pytest.fixture(autouse=True)
def _no_settings_from_outside(monkeypatch):
    for name in [name for name in os.environ if name.startswith("BLACKJACK_")]:
        monkeypatch.delenv(name)


@pytest.fixture(autouse=True)
def _no_waiting_for_the_disk(monkeypatch):
    """Syncing guards against a power cut, which no test can cause, and on some disks it is slow."""
    monkeypatch.setattr(database, "_SETTINGS", database._SETTINGS + "PRAGMA synchronous = OFF;")


def pytest_configure(config):
    """Under PYTHONDONTWRITEBYTECODE, each process that a test starts would compile the package."""
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(Path(testing.__file__).parent, quiet=2)


def pytest_collection_modifyitems(items):
    """An idle worker takes tests from the end of another's queue, so the long ones go first."""
    items.sort(
        key=lambda item: (item.path.stem not in CHART_READERS, item.path.stem != "test_layout")
    )


def pytest_collection_finish():
    """Parsed pages are cyclic garbage, and the collector would search every module for it."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def templates_folder(tmp_path_factory):
    """Compiled templates, for this process and the servers that it forks."""
    return tmp_path_factory.mktemp("templates")


@pytest.fixture(autouse=True, scope="session")
def _shortcuts(templates_folder):
    """Nearly every test builds an app and reads pages. Most of that is compiling and parsing."""
    compiled = CompiledTemplates(templates_folder)
    create = Flask.create_jinja_environment

    def create_with_cache(app):
        environment = create(app)
        environment.bytecode_cache = compiled
        return environment

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Flask, "create_jinja_environment", create_with_cache)
        patch.setattr(Rule, "_compile_builder", shared_url_builder)
        patch.setattr(testing, "Page", LazyPage)
        yield


@pytest.fixture
def make_app(tmp_path):
    """Apps on one temporary data folder, with no rate limit."""
    defaults = {"DATA_DIR": tmp_path / "data", "NEW_TABLE_LIMIT": "off"}
    return lambda **config: create_app(defaults | config)


@pytest.fixture
def players(make_app):
    return Players(make_app().test_client())


@pytest.fixture
def seated(make_app):
    """Ada and Bo at a new table that deals the given hands, the dealer's last."""

    def seat(*hands, draws="", **fields):
        app = make_app(STACKED_CARDS=" ".join(in_deal_order(hands, draws)))
        players = Players(app.test_client())
        players.start(**{"seats": len(hands) - 1, "name1": "Ada", "name2": "Bo"} | fields)
        return players

    return seat


@pytest.fixture
def redis_server(tmp_path):
    if not shutil.which("redis-server"):
        pytest.skip("redis-server is not on PATH (Debian: apt install redis-server)")
    server = RedisServer(tmp_path).start()
    yield server
    server.kill()


@pytest.fixture(params=["sqlite", "redis"])
def store_settings(request, tmp_path):
    """Runs a test on each store."""
    config = {"DATA_DIR": tmp_path / "data", "NEW_TABLE_LIMIT": "off"}
    if request.param == "redis":
        config["REDIS_URL"] = request.getfixturevalue("redis_server").url
    return config


@pytest.fixture
def make_server(tmp_path):
    """`blackjack serve` processes, to be started by the test."""
    servers = []

    def make(**config):
        log = tmp_path / f"server{len(servers)}.log"
        servers.append(GameServer(log, **{"DATA_DIR": tmp_path / "data"} | config))
        return servers[-1]

    yield make
    for server in servers:
        if server.process:
            server.kill()
