"""Faults against real servers, on both stores."""

import http.client
import random
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import psutil
import pytest

from helpers.scale import scaled
from helpers.servers import ForkedServer, wait_until
from hotseat_blackjack.cli.workers import THREADS
from hotseat_blackjack.testing import Players

FORMS = scaled(30, 400)
KILLS = scaled(2, 20)


@pytest.fixture
def fork_server(store_settings, templates_folder, request):
    def fork():
        server = ForkedServer(templates_folder, store_settings)
        request.addfinalizer(server.kill)
        return server.start()

    return fork


def next_move(client):
    """Its route and form. The page is not parsed, so that most of the time goes to the server."""
    html = client.get("/").text
    route = "/stay" if 'data-state="playing"' in html else "/play-again"
    return route, {"turn": re.search('name="turn" value="(.*?)"', html)[1]}


def moves_made(client):
    """Stays and deals since the table started, by its history and its page."""
    rounds = client.get("/history.json").json["rounds"]
    page = Players(client).look()
    assert [round["number"] for round in rounds] == list(range(1, len(rounds) + 1))
    seats = zip(*([*round["hands"], round["dealer"]] for round in rounds), strict=True)
    wins = [str(sum(hand["outcome"] == "win" for hand in hands)) for hands in seats]
    assert (wins or ["0"] * 3) == page.values("data-wins")
    stays = sum(len(hand["moves"]) for round in rounds for hand in round["hands"])
    return stays + len(rounds) + (int(page.to_act) - 1 if page.to_act else -1)


def test_forms_sent_four_times_at_once_are_each_applied_once(fork_server):
    # Two servers, so that the copies are sure to meet in different processes.
    servers = [fork_server(), fork_server()]
    players = Players(servers[0].client())
    players.start()
    tabs = [server.client() for server in servers * 2]
    for tab in tabs:
        tab.set_cookie("blackjack", players.client.get_cookie("blackjack").value)
    together = threading.Barrier(len(tabs))

    def send(route, form, tab):
        together.wait()
        return tab.post(route, data=form).location

    with ThreadPoolExecutor(len(tabs)) as pool:
        for _ in range(FORMS):
            answers = pool.map(partial(send, *next_move(players.client)), tabs)
            assert sorted(answers) == ["/"] + ["/?notice=stale"] * 3
    assert moves_made(players.client) == FORMS


def test_kills_lose_no_acknowledged_move(fork_server):
    server = fork_server()
    tables = [Players(server.client()) for _ in range(3)]
    for players in tables:
        players.start()
    chance = random.Random(1)

    def play_until_killed(players, under_way):
        acknowledged = 0
        with suppress(OSError, http.client.HTTPException):
            for _ in range(5000):
                route, form = next_move(players.client)
                assert players.client.post(route, data=form).location == "/"
                acknowledged += 1
                under_way.set()
        return acknowledged

    made = [0] * len(tables)
    with ThreadPoolExecutor(len(tables)) as pool:
        for _ in range(KILLS):
            under_way = {players: threading.Event() for players in tables}
            games = [pool.submit(play_until_killed, *table) for table in under_way.items()]
            assert all(event.wait(20) for event in under_way.values())
            time.sleep(chance.uniform(0, 0.06))
            server.kill()
            due = [before + game.result() for before, game in zip(made, games, strict=True)]
            server.start()
            made = [moves_made(players.client) for players in tables]
            # A move may be saved and the server killed before it can say so.
            assert all(found - owed in (0, 1) for found, owed in zip(made, due, strict=True))
    assert min(made) >= KILLS


def test_four_workers_come_up_together_on_an_empty_folder(make_server, store_settings):
    server = make_server(workers=4, **store_settings).launch()

    def first_request(_):
        return server.client().post("/new").status_code

    def listening():
        children = psutil.Process(server.process.pid).children()
        return sum(child.num_threads() > THREADS for child in children)

    # Nothing has touched the store yet, so the workers' first requests race to set it up.
    wait_until(lambda: listening() == 4)
    with ThreadPoolExecutor(32) as pool:
        assert list(pool.map(first_request, range(32))) == [303] * 32
    assert server.log.read_text().count("\n") == 1
