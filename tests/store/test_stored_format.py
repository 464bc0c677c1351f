"""What a released version stored must open in every later one. Never regenerate a fixture."""

import json
import sqlite3
import time
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest
from msgspec import to_builtins
from redis import Redis

from helpers.guests import browser_beside
from helpers.scale import scaled
from helpers.stored import todays_vocabulary, words_of_value
from hotseat_blackjack import create_app
from hotseat_blackjack.engine.shoe import cards_numbered
from hotseat_blackjack.game.records import Log
from hotseat_blackjack.game.state import Update
from hotseat_blackjack.store.base import Write
from hotseat_blackjack.store.format import FORMAT, decode, encode
from hotseat_blackjack.store.migrations import upgrade
from hotseat_blackjack.store.migrations.origin import Origin
from hotseat_blackjack.testing import Players

FIXTURES = Path(__file__).parent.parent / "fixtures"
FIRST_SAMPLES = FIXTURES / "format-1"
COMPLETE_SAMPLES = [FIRST_SAMPLES / "complete", *(FIXTURES / f"format-{n}" for n in (2, 3, 4))]
LEARNER = FIXTURES / "format-2" / "more"


def read(path):
    return json.loads(path.read_bytes())


def documents(folder):
    for value in read(folder / "redis.json").values():
        yield from map(json.loads, value if isinstance(value, list) else [value])


def samples():
    for name in ("classic", "casino"):
        yield pytest.param(FIRST_SAMPLES, name, read(FIRST_SAMPLES / f"{name}.json"), id=name)
    for folder in (*COMPLETE_SAMPLES, LEARNER):
        for name, expected in list(read(folder / "expected.json").items())[:: scaled(4, 1)]:
            yield pytest.param(folder, name, expected, id=f"{folder.name}-{name}")


def cut_to(found, expected):
    """`found` without the fields that were added after `expected` was written."""
    if isinstance(expected, dict):
        return {name: cut_to(found[name], member) for name, member in expected.items()}
    if isinstance(expected, list):
        return [cut_to(*pair) for pair in zip(found, expected, strict=True)]
    return found


@pytest.fixture
def restored(store_settings):
    """A browser whose session is a sample, put into the store in that store's own layout."""

    def restore(folder, name):
        app = create_app(store_settings)
        if url := store_settings.get("REDIS_URL"):
            redis = Redis.from_url(url)
            for key, value in read(folder / "redis.json").items():
                redis.rpush(key, *value) if isinstance(value, list) else redis.set(key, value)
                if isinstance(value, list):
                    redis.sadd(f"blackjack:logs:{key.rpartition(':')[2]}", key)
        else:
            with closing(sqlite3.connect(store_settings["DATA_DIR"] / "tables.sqlite3")) as db:
                db.executescript((folder / "sqlite.sql").read_text("utf-8"))
        players = Players(app.test_client())
        players.client.set_cookie("blackjack", name)
        return players

    return restore


@pytest.mark.parametrize(("folder", "name", "expected"), list(samples()))
def test_a_stored_table_opens_whole_and_plays_on(restored, folder, name, expected):
    players = restored(folder, name)
    export = players.client.get("/history.json").json
    assert cut_to(export, expected["export"]) == expected["export"]
    assert [players.look(path).status for path in ("/history", "/verify")] == [200, 200]
    page = players.look()
    assert {attribute: page.values(attribute) for attribute in expected["page"]} == expected["page"]
    players.finish_round()
    rounds = players.client.get("/history.json").json["rounds"]
    assert rounds[: -1 if page.state == "playing" else None] == export["rounds"]


@pytest.mark.parametrize("folder", COMPLETE_SAMPLES, ids=lambda folder: folder.name)
def test_the_samples_hold_every_field_and_tag_of_their_format(folder):
    used = {word for document in documents(folder) for word in words_of_value(document, "")}
    assert set((folder / "vocabulary.txt").read_text().split()) - used == set()


def test_what_is_stored_today_is_the_latest_format():
    """Renaming a stored field or tag needs a new format, a migration and new samples."""
    vocabulary = (FIXTURES / f"format-{FORMAT}" / "vocabulary.txt").read_text().split()
    assert todays_vocabulary() == set(vocabulary)


@pytest.mark.parametrize("name", read(COMPLETE_SAMPLES[0] / "expected.json"))
def test_format_1_loses_no_field_and_keeps_the_cards_to_come(name):
    stored = read(COMPLETE_SAMPLES[0] / "redis.json")
    expected = read(COMPLETE_SAMPLES[0] / "expected.json")[name]

    def survives(text, origin):
        envelope = json.loads(text)
        migrated = json.loads(
            json.dumps(upgrade(envelope.get("sitting") or envelope["record"], 1, origin))
        )
        if origin.kind == "contents":  # the rest of it now lies beside the session
            migrated = {"shelf": {"running": migrated["shelf"]["running"]}}
            for score in migrated["shelf"]["running"].get("coach_scores", {}).values():
                score.pop("mistakes", None)
        kept = json.loads(encode(decode(text.encode(), origin)))["body"]
        return cut_to(kept, migrated) == migrated

    value = stored[f"blackjack:table:{name}"]
    game = decode(value.encode(), Origin("contents")).state.running
    assert survives(value, Origin("contents"))
    for log in Log:
        for position, entry in enumerate(stored.get(f"blackjack:{log}:{name}", [])):
            assert survives(entry, Origin(log, position, bool(game.table.house)))
    shoe = game.table.shoe
    assert " ".join(cards_numbered(shoe.order[shoe.dealt :])) == expected["to_come"]
    assert game.table.hole_card == expected["hole_card"]


def test_a_page_left_open_across_the_upgrade_still_makes_its_move(restored):
    folder = COMPLETE_SAMPLES[0]
    expected = read(folder / "expected.json")["mid-split"]
    page = restored(folder, "mid-split").submit("hit", turn=expected["turn"])
    assert (page.notice, page.cards(2)[3]) == (None, expected["to_come"][:2])


def test_a_format_1_table_is_a_first_game_whose_players_come_and_go(restored):
    players = restored(FIRST_SAMPLES, "casino")
    players.look()
    players.finish_round()
    players.submit("rename", seat=2, name="Bo")
    players.submit("leave", seat=1)
    players.submit("join", name="Cy")
    before = players.client.get("/history.json").json
    assert {h["name"] for r in before["rounds"] for h in r["hands"] if h["player"] == 2} == {"Bo"}
    players.start()
    oldest = players.look("/games").values("data-game")[-1]
    players.submit("resume", game=oldest)
    assert players.client.get("/history.json").json == before
    assert players.look("/history").text(".totals").count("Cy") == 1


def test_a_format_1_verdict_is_given_to_its_move(restored):
    export = restored(COMPLETE_SAMPLES[0], "coached-late").client.get("/history.json").json
    assert [v["move_number"] for v in export["rounds"][0]["hands"][0]["verdicts"]] == [2, 3]


def test_opening_a_format_1_table_reads_none_of_its_history(restored, monkeypatch):
    players = restored(FIRST_SAMPLES, "classic")
    store, read = players.client.application.session_interface.store, set()
    monkeypatch.setattr(store, "read_log", lambda _, name, at: read.add(name) or {})
    players.look()
    assert players.finish_round().state == "over"
    assert read.isdisjoint(Log)


def test_format_2_keeps_its_sentences_its_practice_and_its_open_page(restored):
    players, expected = restored(LEARNER, "learner"), read(LEARNER / "expected.json")["learner"]
    assert players.look().text("[data-verdict]").endswith(expected["verdict"].split(". ")[-1])
    assert players.submit("stay", turn=expected["turn"]).notice is None
    practice = expected["practice"]
    assert practice["reason"] in players.look("/practice").story
    page = players.submit("practice", cards=practice["cards"], move="stay", turn=5)
    assert (page.notice, page.field("turn")) == (None, "6")
    assert "best streak 2" in players.page.text()


@pytest.mark.parametrize("is_damaged", [False, True])
def test_games_that_format_2_put_away_come_back_again_and_again(restored, is_damaged):
    players, expected = restored(LEARNER, "learner"), read(LEARNER / "expected.json")["learner"]
    if is_damaged:
        store = players.client.application.session_interface.store
        store.save("learner", Write(store.load("learner"), b"?", timedelta(days=1)))
    assert players.games() == expected["games"][is_damaged:]
    for game, kept in [*expected["kept"].items()] * 2:
        page = players.resume(game)
        bets = list(filter(None, map(page.field, ("bet1", "bet2"))))
        assert (page.winners, bets) == (kept["winners"], kept["bets"])
        assert cut_to(players.client.get("/history.json").json, kept["export"]) == kept["export"]


def test_format_2_keeps_typed_bets(restored):
    assert restored(FIXTURES / "format-2", "typed-bets").look().field("bet1") == "7"


def test_format_3_keeps_an_invitation_with_its_seats_and_bets(restored, monkeypatch):
    host = restored(FIXTURES / "format-3", "hosting")
    store = host.client.application.session_interface.store
    invitation = json.loads(store.load("hosting"))["body"]["shelf"]["invitation"]
    monkeypatch.setattr(time, "time", lambda: invitation["active"])
    guest = browser_beside(host)
    guest.client.set_cookie("blackjack", "visiting")
    assert (guest.look().own_seats, guest.page.field("bet2")) == (["2"], "25")
    assert browser_beside(host).look(f"/at/{invitation['code']}").status == 200


def test_the_mistakes_in_a_format_2_game_outlive_it(restored):
    players = restored(FIXTURES / "format-2", "rebought")
    before = players.look("/strategy?decks=6").text(".costliest")
    players.look()
    players.start()
    assert players.look("/strategy?decks=6").text(".costliest") == before is not None


def format_3_values(prefix):
    stored = read(FIXTURES / "format-3" / "redis.json")
    found = ((key.rpartition(":")[2], value) for key, value in stored.items() if prefix in key)
    return [(name, json.loads(v[0] if isinstance(v, list) else v)["body"]) for name, v in found]


def test_format_3_keeps_every_learner_and_game_through_its_first_save(restored):
    players = restored(FIXTURES / "format-3", "none")
    repository = players.client.application.session_interface.repository

    def saved_again(owner):
        repository.update(repository.load(owner), lambda snapshot: Update(snapshot.state))
        return repository.load(owner)

    practice, sessions = format_3_values(":practice:"), format_3_values(":table:")
    assert practice
    for owner, progress in practice:
        snapshot = saved_again(owner)
        kept = [to_builtins(snapshot.learner(id)) for id in snapshot.learners().names]
        for learner, old in zip(kept, progress["learners"], strict=False):
            assert (learner["name"], learner["answered"]) == (old["name"], old["answered"])
            assert set(learner["known"]) == set(old["known"])
        assert len(kept) >= len(progress["learners"])
    for owner, session in sessions:
        if "shelf" in session:
            snapshot = saved_again(owner)
            ids = snapshot.saved_games().ids
            assert sorted(snapshot.game(id).id for id in ids) == sorted(session["shelf"]["games"])
            assert len(snapshot.saved_games().series) == len(session["shelf"]["series"])


def test_a_format_3_number_that_is_one_bit_out_loses_nothing(restored):
    players = restored(FIXTURES / "format-3", "the-series")
    games, store = players.games(), players.client.application.session_interface.store
    value = store.load("the-series")
    spoiled = value.replace(b'"format":3', b'"format":7')
    assert spoiled != value
    store.save("the-series", Write(value, spoiled, timedelta(days=1)))
    assert players.look().notice is None
    assert players.games() == games
