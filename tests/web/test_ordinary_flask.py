"""What someone who extends the app expects of Flask: its session, its hooks and its signals."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from flask import flash, get_flashed_messages, session, template_rendered

from hotseat_blackjack import create_app
from hotseat_blackjack.testing import Players


@pytest.fixture
def app(store_settings):
    app = create_app(store_settings | {"STACKED_CARDS": "2S TS TH 3S 9S 7S 2H"})
    app.meanwhile = lambda: None

    @app.before_request
    def another_request_comes_between():
        meanwhile, app.meanwhile = app.meanwhile, lambda: None
        with ThreadPoolExecutor(1) as pool:
            pool.submit(meanwhile).result()

    @app.get("/set/<key>")
    def set_value(key):
        session[key] = (1, b"two")
        return ""

    @app.get("/clear")
    def clear():
        session.clear()
        return ""

    app.add_url_rule("/values", "values", lambda: repr(dict(sorted(session.items()))))
    app.add_url_rule("/flash", "flash", lambda: flash("hi") or "")
    app.add_url_rule("/flashes", "flashes", get_flashed_messages)
    return app


@pytest.fixture
def players(app):
    return Players(app.test_client())


def second_tab(players):
    tab = Players(players.client.application.test_client())
    tab.client.set_cookie("blackjack", players.client.get_cookie("blackjack").value)
    tab.page = players.page
    return tab


def test_values_are_kept_with_or_without_a_table(players):
    players.client.get("/set/x")
    assert players.look().state == "setup"
    players.start()
    players.finish_round()
    assert players.client.get("/values").text == "{'x': (1, b'two')}"


def test_flashing_and_clearing_leave_the_table_and_its_history_alone(players):
    players.start()
    before = players.finish_round().html
    players.client.get("/flash")
    assert [players.client.get("/flashes").json for _ in range(2)] == [["hi"], []]
    players.client.get("/set/x")
    players.client.get("/clear")
    assert "'x'" not in players.client.get("/values").text
    assert players.look().html == before
    assert players.look("/history").values("data-round") == ["1"]


def test_a_value_stored_during_a_move_loses_neither(app, players):
    players.start()
    tab = second_tab(players)
    app.meanwhile = lambda: tab.client.get("/set/x")
    assert (players.hit().notice, len(players.page.cards(1))) == (None, 3)
    assert "'x'" in players.client.get("/values").text


def test_a_move_made_while_values_are_stored_loses_nothing(app, players):
    players.start()
    tab = second_tab(players)
    app.meanwhile = lambda: (tab.hit(), tab.client.get("/set/y"))
    players.client.get("/set/x")
    assert len(players.look().cards(1)) == 3
    assert players.client.get("/values").text == "{'x': (1, b'two'), 'y': (1, b'two')}"


def test_a_value_does_not_cut_a_browser_off_from_a_table_that_cannot_be_opened(
    players, monkeypatch
):
    players.start()
    monkeypatch.setattr("hotseat_blackjack.store.migrations.envelope.FORMAT", 1)
    assert "Set-Cookie" not in players.client.get("/set/x").headers


def test_context_processors_and_the_template_signal_fire(make_app):
    app, seen = make_app(), []
    app.context_processor(lambda: {"added": 7})

    def record(sender, template, context):
        seen.append((template.name, context["added"]))

    with template_rendered.connected_to(record, app):
        Players(app.test_client()).start()
    assert seen == [("table/classic.html", 7)]
