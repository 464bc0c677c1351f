"""A browser's games, on both stores."""

import random
import sqlite3
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count

import pytest
from redis import Redis

from helpers.guests import guests_of
from helpers.tables import key
from hotseat_blackjack import create_app
from hotseat_blackjack.check import report
from hotseat_blackjack.testing import Players


@pytest.fixture
def players(store_settings):
    return Players(create_app(store_settings).test_client())


def play(players, name):
    players.start(name1=name, seats=1)
    players.finish_round()
    return players.games()[0]


def stored_logs(settings):
    if url := settings.get("REDIS_URL"):
        keys = (key.decode().split(":")[1] for key in Redis.from_url(url).scan_iter())
        return {name for name in keys if name not in ("table", "logs")}
    with closing(sqlite3.connect(settings["DATA_DIR"] / "tables.sqlite3")) as db:
        return {log for (log,) in db.execute("SELECT log FROM logs")}


def test_a_game_comes_back_as_it_stood_and_an_unplayed_one_is_not_kept(seated):
    players = seated("23", "T9", "T7", draws="45", rules="casino")
    players.bet(10, 20)
    before = players.hit()
    for _ in range(2):
        players.start(name1="Cy")
    page = players.look("/games")
    running, kept = page.values("data-game")
    assert page.soup.select_one("[data-game][aria-current=true]")["data-game"] == running
    assert page.text(f'[data-game="{kept}"]').startswith("Ada and Bo Nobody is ahead. Casino · 0")

    stale = page.field("turn")
    page = players.resume(kept)
    for attribute in ("data-card", "data-chips", "data-fingerprint"):
        assert page.values(attribute) == before.values(attribute)
    for token in (stale, before.field("turn")):
        assert "out of date" in players.submit("hit", turn=token).notice
    assert players.hit().cards(1)[-1] == "5S"


def test_forgetting_removes_all_of_a_game_even_the_running_one(players, store_settings):
    first = play(players, "Ada")
    logs_of_first = stored_logs(store_settings)
    second = play(players, "Bo")
    assert players.forget(second).values("data-game") == [first]
    assert players.look().state == "setup"
    assert players.resume(first).text('[data-seat="1"] h2') == "Ada"
    assert stored_logs(store_settings) == logs_of_first
    play(players, "Cy")
    players.forget(first)
    assert stored_logs(store_settings) & logs_of_first == {"games", "learners"}


def test_at_the_limit_a_new_game_is_refused_and_none_is_lost(players, monkeypatch):
    monkeypatch.setattr("hotseat_blackjack.game.saved_games.MOST_GAMES", 3)
    ids = [play(players, name) for name in ("Ada", "Bo", "Cy")]
    page = players.start(name1="Di")
    assert page.status == 400
    assert "forget one game or a whole series" in page.alert
    assert page.field("name1") == "Di"
    assert players.games() == ids[::-1]
    players.forget(ids[1])
    assert players.start(name1="Di").status == 200


def test_a_guests_rematch_erases_no_game_of_the_hosts(seated, monkeypatch):
    monkeypatch.setattr("hotseat_blackjack.game.saved_games.MOST_GAMES", 2)
    host = seated("AK", "T9", "T7", match=1)
    [guest] = guests_of(host, 2)
    assert guest.rematch().notice is None
    before = host.games()
    assert "Ask the host to forget one" in guest.rematch().notice
    assert host.games() == before


def test_games_are_listed_in_pages_by_last_play(players, monkeypatch):
    monkeypatch.setattr("hotseat_blackjack.web.games.routes._GAMES_A_PAGE", 2)
    first, second, third = (play(players, name) for name in ("Ada", "Bo", "Cy"))
    players.resume(first)
    players.play_again()
    players.resume(second)
    assert players.look("/games").values("data-game") == [first, third]
    assert players.look("/games?page=2").values("data-game") == [second]
    assert players.look("/games?page=3").status == 404


def test_one_match_is_forgotten_without_the_rest_of_its_series(seated):
    players = seated("AK", "T9", "T7", match=1)
    players.rematch()
    rematch, match = players.games()
    assert players.forget(match).values("data-game") == [rematch]


def test_a_whole_series_is_forgotten_at_once(seated):
    players = seated("AK", "T9", "T7")
    [other] = players.games()
    players.start(match=1)
    for _ in range(3):
        players.rematch()
    page = players.submit("forget", game=players.games()[2], series="yes")
    assert page.values("data-game") == [other]
    assert "series is forgotten" in page.text()


def test_a_move_reads_neither_the_list_of_games_nor_another_learner(seated, monkeypatch):
    players = seated("23", "T9", "T7", draws="45", rules="casino", coach="after")
    for name in ("Cy", "Ada"):
        players.look(f"/practice?name={name}")
        players.practise("stay")
    players.look()
    players.bet(10, 10)
    store, read = players.client.application.session_interface.store, set()
    read_log = store.read_log
    monkeypatch.setattr(store, "read_log", lambda *a: read.add(a[1]) or read_log(*a))
    players.hit()
    assert sorted(name.partition("-")[0] for name in read) == ["learner", "learners"]


@pytest.mark.parametrize("route", ["resume", "forget"])
def test_no_browser_reaches_anothers_games(players, route):
    theirs = [play(players, "Ada"), play(players, "Ada")]
    other = Players(players.client.application.test_client())
    play(other, "Cy")
    for game in (*theirs, "", "first", "../x", "*"):
        page = other.submit(route, game=game)
        assert (page.status, "no such game" in page.alert, "Ada" in page.html) == (400, True, False)
    assert len(players.games()) == 2


def test_of_tabs_that_switch_at_once_one_wins_and_no_game_is_lost(players):
    ids = [play(players, name) for name in "ABCDE"]

    def resume(game):
        tab = Players(players.client.application.test_client())
        tab.client.set_cookie("blackjack", players.client.get_cookie("blackjack").value)
        return tab.submit("resume", game=game, turn=players.page.field("turn"))

    with ThreadPoolExecutor(8) as pool:
        pages = list(pool.map(resume, ids[:4] * 2))
    assert Counter((page.status, page.notice is None) for page in pages) == {
        (200, True): 1,
        (200, False): 7,
    }
    for game, name in zip(ids, "ABCDE", strict=True):
        players.look()
        players.resume(game)
        [round] = players.client.get("/history.json").json["rounds"]
        assert round["hands"][0]["name"] == name


def test_a_move_renews_every_game_in_redis(redis_server):
    players = Players(create_app({"REDIS_URL": redis_server.url}).test_client())
    for name in "AB":
        play(players, name)
    redis = Redis.from_url(redis_server.url)
    keys = [key for key in redis.scan_iter() if b":rate:" not in key]
    for stored in keys:
        redis.expire(stored, 60)
    players.play_again()
    assert min(map(redis.ttl, keys)) > 399 * 86_400


def check_books(players, page):
    """Chips are conserved, each round belongs to its players, and the totals equal the history."""
    export = players.client.get("/history.json").json
    hands = [hand for round in export["rounds"] for hand in round["hands"]]
    names = {person["player"]: person["name"] for person in export["people"]}
    assert [r["number"] for r in export["rounds"]] == list(range(1, len(export["rounds"]) + 1))
    assert all(hand["name"] == names[hand["player"]] for hand in hands)
    assert False not in {passed for passed, _ in report(export)}
    for person in export["people"]:
        own = [hand for hand in hands if hand["player"] == person["player"]]
        if seat := page.soup.select_one(f'[data-seat="{person["seat"]}"]'):
            if seat.has_attr("data-chips"):
                assert float(seat["data-chips"]) == 1000 + sum(hand["net"] for hand in own)
            else:
                wins = sum(hand["outcome"] == "win" for hand in own)
                assert seat.select_one("[data-wins]")["data-wins"] == str(wins)
    return [[(h["player"], h["cards"]) for h in round["hands"]] for round in export["rounds"]]


def test_random_evenings_keep_their_books(players, monkeypatch):
    keys, chance, seen, done = map(key, count()), random.Random(3), {}, Counter()
    for module in ("game.game", "web.setup"):
        monkeypatch.setattr(f"hotseat_blackjack.{module}.new_key", lambda: next(keys))
    players.start(rules="casino")
    for _ in range(70):
        route = chance.choice(["deal"] * 5 + ["join", "join", "leave", "rename", "new", "resume"])
        if "rematch" in players.page.offered:
            route = "rematch"
        page = players.submit(
            route,
            seat=chance.randint(1, 2),
            name=chance.choice(["Ada", "bo", "Cy", "Player 1", "Player 2"]),
            rules=chance.choice(["classic", "casino"]),
            match=chance.choice(["", 2]),
            game=chance.choice([*seen, ""]),
            **{f"bet{seat}": chance.randint(1, 20) for seat in range(1, 6)},
        )
        done[route] += page.status == 200 and not page.notice
        page = page if page.status == 200 and page.state else players.look()
        while page.state == "playing":
            page = players.submit(chance.choice(sorted(page.offered)))
        game = players.look("/games").soup.select_one("[aria-current]")["data-game"]
        rounds, before = check_books(players, page), seen.get(game, [])
        assert rounds[: len(before)] == before
        seen[game], players.page = rounds, page
    assert set(+done) == {"deal", "join", "leave", "rename", "new", "resume", "rematch"}
