"""A shared table on two server processes, on both stores. Each browser asks them in turn."""

import http.client
import random
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import pytest

from helpers.scale import scaled
from helpers.servers import ForkedServer, http_client
from hotseat_blackjack.testing import Players

TRIES = scaled(2, 5)
KILLS = scaled(2, 4)


@pytest.fixture
def servers(store_settings, templates_folder):
    pair = [ForkedServer(templates_folder, store_settings, workers=1) for _ in range(2)]
    yield [server.start() for server in pair]
    for server in pair:
        server.kill()


def browser(servers):
    return Players(http_client(*(server.port for server in servers)))


def through(server, players):
    """The same browser, with all its requests going to one process."""
    client = server.client()
    client.set_cookie("blackjack", players.client.get_cookie("blackjack").value)
    return Players(client)


def shared_table(servers, seats, **fields):
    """A host that holds no seat, and a guest in each."""
    host, *guests = (browser(servers) for _ in range(seats + 1))
    host.start(seats=seats, **fields)
    code = host.invite()
    for seat, guest in enumerate(guests, 1):
        guest.take_seat(code, seat)
    return host, guests


def token(players):
    return re.search('name="turn" value="(.*?)"', players.client.get("/").text)[1]


def at_once(servers, route, *senders):
    """Where each browser's form leads. Neighbours send to different processes."""
    together = threading.Barrier(len(senders), timeout=20)

    def send(number, sender):
        players, form = sender
        client = through(servers[number % 2], players).client
        together.wait()
        return client.post(route, data=form).location

    with ThreadPoolExecutor(len(senders)) as pool:
        return list(pool.map(send, range(len(senders)), senders))


def logged_rounds(host):
    rounds = host.client.get("/history.json").json["rounds"]
    assert [round["number"] for round in rounds] == list(range(1, len(rounds) + 1))
    return rounds


def next_move(host, guests):
    """Who stays, declines or deals, and by which route. Parsing the page would be most of it."""
    html = host.client.get("/").text
    form = {"turn": re.search('name="turn" value="(.*?)"', html)[1]}
    acting = re.search(r'<[^>]*aria-current="true"[^>]*>', html)
    if not acting:
        return guests[0], "/play-again", form
    guest = guests[int(re.search(r'data-seat="(\d)"', acting[0])[1]) - 1]
    return guest, "/decline" if '"/decline"' in guest.client.get("/").text else "/stay", form


def finish_round(host, guests):
    for _ in range(2 * len(guests) + 1):
        guest, route, form = next_move(host, guests)
        if route == "/play-again":
            return
        assert guest.client.post(route, data=form).location == "/"
    pytest.fail("the round does not end")


def moves_made(host):
    """Stays and deals at a classic table, by its history and its page."""
    rounds, to_act = logged_rounds(host), host.look().to_act
    stays = sum(len(hand["moves"]) for round in rounds for hand in round["hands"])
    return stays + len(rounds) + (int(to_act) - 1 if to_act else -1)


def test_five_bets_in_the_same_instant_all_count_and_deal_one_round(servers):
    host, guests = shared_table(servers, 5, rules="casino")
    stakes = [[10 * seat + round for seat in range(1, 6)] for round in range(TRIES)]
    for bets in stakes:
        turn = token(host)
        forms = [{"turn": turn, f"bet{seat}": bet} for seat, bet in enumerate(bets, 1)]
        assert at_once(servers, "/deal", *zip(guests, forms, strict=True)) == ["/"] * 5
        finish_round(host, guests)
    assert [[hand["bet"] for hand in round["hands"]] for round in logged_rounds(host)] == stakes


def test_two_who_press_play_again_deal_one_round(servers):
    host, guests = shared_table(servers, 2)
    for _ in range(3 * TRIES):
        finish_round(host, guests)
        presses = [(guest, {"turn": token(guest)}) for guest in guests]
        assert sorted(at_once(servers, "/play-again", *presses)) == ["/", "/?notice=stale"]
    finish_round(host, guests)
    assert len(logged_rounds(host)) == 3 * TRIES + 1


def test_of_two_who_take_one_seat_one_gets_it_and_the_other_is_told(servers):
    host, rivals = browser(servers), [Players(server.client()) for server in servers]
    host.start(seats=5)
    code = host.invite()
    together = threading.Barrier(2, timeout=20)

    def take(seat, rival):
        together.wait()
        return rival.take_seat(code, seat)

    with ThreadPoolExecutor(2) as pool:
        for seat in "12345":
            pages = list(pool.map(partial(take, seat), rivals))
            has_it = [seat in rival.look().own_seats for rival in rivals]
            assert sorted(has_it) == [False, True]
            refused = pages[has_it.index(False)]
            assert "taken" in (refused.notice or refused.alert)


def test_a_guests_move_sent_twice_is_made_once(servers):
    host, guests = shared_table(servers, 2)
    before = moves_made(host)
    for _ in range(3 * TRIES):
        guest, route, form = next_move(host, guests)
        answers = at_once(servers, route, (guest, form), (guest, form))
        assert sorted(answers) == ["/", "/?notice=stale"]
    assert moves_made(host) == before + 3 * TRIES


def test_a_kill_loses_no_seat_no_answered_move_and_no_round(servers):
    host, guests = shared_table(servers, 2)
    chance = random.Random(1)

    def play_until_cut_off(under_way):
        answered = 0
        with suppress(OSError, http.client.HTTPException):
            for _ in range(1000):
                guest, route, form = next_move(host, guests)
                assert guest.client.post(route, data=form).location == "/"
                answered += 1
                if answered == 3:
                    under_way.set()
        return answered

    made = moves_made(host)
    with ThreadPoolExecutor(1) as pool:
        for victim, survivor in [servers, servers[::-1]] * (KILLS // 2):
            under_way = threading.Event()
            play = pool.submit(play_until_cut_off, under_way)
            assert under_way.wait(20)
            time.sleep(chance.uniform(0, 0.03))
            victim.kill()
            due = made + play.result()
            # A move may be saved and the process killed before it can say so.
            made = moves_made(through(survivor, host))
            assert made - due in (0, 1)
            victim.start()
            seats = [through(victim, players).look().own_seats for players in (host, *guests)]
            assert seats == [[], ["1"], ["2"]]
    assert len(logged_rounds(host)) >= KILLS
