import pytest

from hotseat_blackjack import create_app
from hotseat_blackjack.testing import Players


def new_table(app, **options):
    return app.test_client().post("/new", **options)


def test_new_tables_are_limited_but_moves_and_mistakes_are_not(store_settings):
    app = create_app(store_settings | {"NEW_TABLE_LIMIT": "2/hour"})
    players = Players(app.test_client())
    assert [players.start(seats=9).status for _ in range(3)] == [400] * 3
    players.start()
    assert new_table(app).status_code == 303

    refused = new_table(app)
    assert refused.status_code == 429
    assert 0 < int(refused.headers["Retry-After"]) <= 3601
    assert new_table(app, environ_base={"REMOTE_ADDR": "127.0.0.2"}).status_code == 303
    for _ in range(5):
        players.finish_round()
        assert players.play_again().status == 200


def test_exports_have_a_limit_of_their_own(store_settings):
    app = create_app(store_settings | {"NEW_TABLE_LIMIT": "1/hour"})
    paths = ["/history.csv", "/history.json", "/history.xlsx"] * 11
    assert [app.test_client().get(path).status_code for path in paths] == [200] * 30 + [429] * 3
    assert new_table(app).status_code == 303


def test_stalled_long_exports_cannot_take_every_thread(seated, monkeypatch):
    monkeypatch.setattr("hotseat_blackjack.web.limits.LONG_EXPORT_ROUNDS", 1)
    client = seated("AK", "T7").client
    stalled = [client.get("/history.json") for _ in range(2)]
    assert client.get("/history.json").status_code == 429
    assert client.get("/history.xlsx").status_code == 429
    assert [len(response.json["rounds"]) for response in stalled] == [1, 1]
    assert len(client.get("/history.json").json["rounds"]) == 1


def test_machines_that_share_redis_share_the_limit(redis_server):
    config = {"REDIS_URL": redis_server.url, "NEW_TABLE_LIMIT": "1/hour"}
    assert [new_table(create_app(config)).status_code for _ in range(2)] == [303, 429]


@pytest.mark.parametrize(("hops", "second"), [(0, 429), (1, 303)])
def test_the_forwarded_address_counts_only_with_proxy_hops(make_app, hops, second):
    app = make_app(NEW_TABLE_LIMIT="1/hour", PROXY_HOPS=hops)
    assert new_table(app, headers={"X-Forwarded-For": "127.0.0.2"}).status_code == 303
    assert new_table(app, headers={"X-Forwarded-For": "127.0.0.3"}).status_code == second


def test_a_rematch_counts_as_a_new_table(make_app):
    app = make_app(NEW_TABLE_LIMIT="2/hour", STACKED_CARDS="AS 9S KS 9H")
    players = Players(app.test_client())
    players.start(seats=1, match=1)
    assert [players.rematch().status for _ in range(2)] == [200, 429]


def test_practice_has_a_limit_that_leaves_the_table_alone(make_app, monkeypatch):
    monkeypatch.setattr("hotseat_blackjack.web.limits.DRILL_LIMIT", "2/hour")
    players = Players(make_app(NEW_TABLE_LIMIT="9/hour").test_client())
    players.look("/practice")
    assert [players.practise("stay").status for _ in range(3)] == [200, 200, 429]
    assert players.start().status == 200
